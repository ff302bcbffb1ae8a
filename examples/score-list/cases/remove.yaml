# The solution's answers. Edit these freely: recording again keeps what you change.
format: 1
cases:
  - id: remove-1
    title: remove, on the smallest inputs
    topic: remove
    share: 1
    script: |
      list1 = new ScoreList()
      list1.add(0)
      list1.remove(0) -> 0
      list1.toArray() -> []
      list1.size() -> 0

      list1 = new ScoreList()
      list1.add(1)
      list1.remove(0) -> 1
      list1.add(0)
      list1.toArray() -> [0]
      list1.average() -> 0.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(5)
      list1.remove(0) -> 5
      list1.toArray() -> []
      list1.size() -> 0

      list1 = new ScoreList()
      list1.add(99)
      list1.remove(0) -> 99
      list1.add(3)
      list1.toArray() -> [3]
      list1.average() -> 3.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(100)
      list1.remove(0) -> 100
      list1.toArray() -> []
      list1.size() -> 0

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(0) -> 0
      list1.add(100)
      list1.toArray() -> [1, 100]
      list1.average() -> 50.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(1) -> 1
      list1.toArray() -> [0]
      list1.average() -> 0.0
      list1.size() -> 1
  - id: remove-2
    title: remove, on small inputs
    topic: remove
    share: 1
    script: |
      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.remove(0) -> 3
      list1.add(1)
      list1.toArray() -> [0, 1]
      list1.average() -> 0.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0) -> 1
      list1.toArray() -> [2]
      list1.average() -> 2.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(1) -> 2
      list1.add(2)
      list1.toArray() -> [1, 2]
      list1.average() -> 1.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.remove(1) -> 0
      list1.toArray() -> [3]
      list1.average() -> 3.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.remove(0) -> 5
      list1.add(5)
      list1.toArray() -> [0, 5]
      list1.average() -> 2.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(2)
      list1.remove(1) -> 2
      list1.toArray() -> [5]
      list1.average() -> 5.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(0)
      list1.remove(0) -> 1
      list1.add(0)
      list1.toArray() -> [0]
      list1.average() -> 0.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(1)
      list1.remove(0) -> 0
      list1.toArray() -> []
      list1.size() -> 0

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.add(0)
      list1.remove(0) -> 3
      list1.add(0)
      list1.toArray() -> [0, 0, 0]
      list1.average() -> 0.0
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.remove(0) -> 2
      list1.toArray() -> []
      list1.size() -> 0

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.remove(1)
      list1.remove(0) -> 3
      list1.add(4)
      list1.toArray() -> [4]
      list1.average() -> 4.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.add(0)
      list1.remove(1) -> 0
      list1.toArray() -> [3, 0]
      list1.average() -> 1.5
      list1.size() -> 2
  - id: remove-3
    title: remove, on larger inputs
    topic: remove
    share: 1
    script: |
      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.remove(0) -> 5
      list1.add(6)
      list1.toArray() -> [0, 1, 6]
      list1.average() -> 2.3333333333333335
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.remove(1) -> 0
      list1.toArray() -> [5, 1]
      list1.average() -> 3.0
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.remove(2) -> 1
      list1.add(1)
      list1.toArray() -> [5, 0, 1]
      list1.average() -> 2.0
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.remove(0) -> 5
      list1.toArray() -> [0, 3]
      list1.average() -> 1.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(2)
      list1.add(2)
      list1.remove(0) -> 5
      list1.add(3)
      list1.toArray() -> [2, 2, 3]
      list1.average() -> 2.3333333333333335
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.remove(1) -> 0
      list1.toArray() -> [5, 3]
      list1.average() -> 4.0
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.remove(2) -> 3
      list1.add(5)
      list1.toArray() -> [5, 0, 5]
      list1.average() -> 3.3333333333333335
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(5)
      list1.add(2)
      list1.add(2)
      list1.remove(2) -> 2
      list1.toArray() -> [5, 2]
      list1.average() -> 3.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.add(0)
      list1.remove(0)
      list1.remove(0) -> 0
      list1.add(0)
      list1.toArray() -> [0, 0]
      list1.average() -> 0.0
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.add(1)
      list1.remove(0) -> 2
      list1.toArray() -> [1]
      list1.average() -> 1.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.add(1)
      list1.remove(1) -> 1
      list1.add(0)
      list1.toArray() -> [2, 0]
      list1.average() -> 1.0
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.remove(1)
      list1.add(1)
      list1.remove(1) -> 1
      list1.toArray() -> [3]
      list1.average() -> 3.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.remove(1)
      list1.remove(1) -> 1
      list1.add(1)
      list1.toArray() -> [5, 1]
      list1.average() -> 3.0
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.add(3)
      list1.remove(0) -> 5
      list1.toArray() -> [0, 1, 3]
      list1.average() -> 1.3333333333333333
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(5)
      list1.add(2)
      list1.add(2)
      list1.remove(0)
      list1.remove(0) -> 2
      list1.add(4)
      list1.toArray() -> [2, 4]
      list1.average() -> 3.0
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.add(3)
      list1.remove(1) -> 0
      list1.toArray() -> [5, 1, 3]
      list1.average() -> 3.0
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.add(3)
      list1.remove(2) -> 1
      list1.add(5)
      list1.toArray() -> [5, 0, 3, 5]
      list1.average() -> 3.25
      list1.size() -> 4
  - id: remove-4
    title: remove, on the largest inputs
    topic: remove
    share: 1
    script: |
      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.add(5)
      list1.remove(0) -> 5
      list1.toArray() -> [0, 3, 5]
      list1.average() -> 2.6666666666666665
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.add(5)
      list1.remove(1) -> 0

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.add(5)
      list1.remove(2) -> 3
      list1.toArray() -> [5, 0, 5]
      list1.average() -> 3.3333333333333335
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.add(5)
      list1.remove(3) -> 5
      list1.add(0)
      list1.toArray() -> [5, 0, 3, 0]
      list1.average() -> 2.0
      list1.size() -> 4

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(0)
      list1.remove(0)
      list1.add(4)
      list1.remove(0) -> 4
      list1.toArray() -> []
      list1.size() -> 0

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.remove(1)
      list1.add(1)
      list1.add(0)
      list1.remove(0) -> 3
      list1.add(1)
      list1.toArray() -> [1, 0, 1]
      list1.average() -> 0.6666666666666666
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.add(1)
      list1.add(2)
      list1.remove(0) -> 2
      list1.toArray() -> [1, 2]
      list1.average() -> 1.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.remove(1)
      list1.add(1)
      list1.add(0)
      list1.remove(1) -> 1
      list1.add(1)
      list1.toArray() -> [3, 0, 1]
      list1.average() -> 1.3333333333333333
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.remove(1)
      list1.add(1)
      list1.add(0)
      list1.remove(2) -> 0
      list1.toArray() -> [3, 1]
      list1.average() -> 2.0
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.add(1)
      list1.add(2)
      list1.remove(1) -> 1
      list1.add(2)
      list1.toArray() -> [2, 2, 2]
      list1.average() -> 2.0
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.add(1)
      list1.add(2)
      list1.remove(2) -> 2
      list1.toArray() -> [2, 1]
      list1.average() -> 1.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.remove(1)
      list1.remove(1)
      list1.remove(0) -> 5
      list1.add(2)
      list1.toArray() -> [2]
      list1.average() -> 2.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.add(1)
      list1.add(4)
      list1.remove(2) -> 4
      list1.toArray() -> [2, 1]
      list1.average() -> 1.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.add(5)
      list1.remove(3)
      list1.remove(1) -> 0
      list1.add(5)
      list1.toArray() -> [5, 3, 5]
      list1.average() -> 4.333333333333333
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.add(3)
      list1.add(8)
      list1.remove(0) -> 5
      list1.toArray() -> [0, 1, 3, 8]
      list1.average() -> 3.0
      list1.size() -> 4

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.add(3)
      list1.add(8)
      list1.remove(1) -> 0
      list1.add(1)
      list1.toArray() -> [5, 1, 3, 8, 1]
      list1.average() -> 3.6
      list1.size() -> 5

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.add(3)
      list1.add(8)
      list1.remove(2) -> 1
      list1.toArray() -> [5, 0, 3, 8]
      list1.average() -> 4.0
      list1.size() -> 4

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.add(5)
      list1.add(4)
      list1.remove(3) -> 5
      list1.add(3)
      list1.toArray() -> [5, 0, 3, 4, 3]
      list1.average() -> 3.0
      list1.size() -> 5

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.add(5)
      list1.add(4)
      list1.remove(4) -> 4
      list1.toArray() -> [5, 0, 3, 5]
      list1.average() -> 3.25
      list1.size() -> 4
  - id: remove-throws
    title: remove, on what it must refuse
    topic: remove
    share: 1
    script: |
      list1 = new ScoreList()
      list1.remove(0) throws IndexOutOfBoundsException
      list1.toArray() -> []
      list1.size() -> 0

      list1 = new ScoreList()
      list1.remove(1) throws IndexOutOfBoundsException
      list1.toArray() -> []
      list1.size() -> 0

      list1 = new ScoreList()
      list1.remove(3) throws IndexOutOfBoundsException
      list1.toArray() -> []
      list1.size() -> 0

      list1 = new ScoreList()
      list1.remove(10) throws IndexOutOfBoundsException
      list1.toArray() -> []
      list1.size() -> 0

      list1 = new ScoreList()
      list1.add(3)
      list1.remove(1) throws IndexOutOfBoundsException
      list1.toArray() -> [3]
      list1.average() -> 3.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(3)
      list1.remove(2) throws IndexOutOfBoundsException
      list1.toArray() -> [3]
      list1.average() -> 3.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(0)
      list1.remove(8) throws IndexOutOfBoundsException
      list1.toArray() -> [0]
      list1.average() -> 0.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.remove(3) throws IndexOutOfBoundsException
      list1.toArray() -> [3, 0]
      list1.average() -> 1.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.remove(3) throws IndexOutOfBoundsException
      list1.toArray() -> [5, 0]
      list1.average() -> 2.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.add(0)
      list1.remove(-1) throws IndexOutOfBoundsException
      list1.toArray() -> [3, 0, 0]
      list1.average() -> 1.0
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(0)
      list1.remove(-5) throws IndexOutOfBoundsException
      list1.toArray() -> [1]
      list1.average() -> 1.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(5)
      list1.add(2)
      list1.add(2)
      list1.remove(-1) throws IndexOutOfBoundsException
      list1.toArray() -> [5, 2, 2]
      list1.average() -> 3.0
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.remove(5) throws IndexOutOfBoundsException
      list1.toArray() -> [5, 0, 3]
      list1.average() -> 2.6666666666666665
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.add(1)
      list1.remove(4) throws IndexOutOfBoundsException
      list1.toArray() -> [2, 1]
      list1.average() -> 1.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.remove(1)
      list1.add(1)
      list1.remove(4) throws IndexOutOfBoundsException
      list1.toArray() -> [3, 1]
      list1.average() -> 2.0
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.remove(1)
      list1.remove(2) throws IndexOutOfBoundsException
      list1.toArray() -> [5, 1]
      list1.average() -> 3.0
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.add(3)
      list1.remove(5) throws IndexOutOfBoundsException
      list1.toArray() -> [5, 0, 1, 3]
      list1.average() -> 2.25
      list1.size() -> 4

      list1 = new ScoreList()
      list1.add(5)
      list1.add(2)
      list1.add(2)
      list1.remove(0)
      list1.remove(5) throws IndexOutOfBoundsException
      list1.toArray() -> [2, 2]
      list1.average() -> 2.0
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(0)
      list1.remove(0)
      list1.add(4)
      list1.remove(2) throws IndexOutOfBoundsException
      list1.toArray() -> [4]
      list1.average() -> 4.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(0)
      list1.remove(0)
      list1.add(4)
      list1.remove(6) throws IndexOutOfBoundsException
      list1.toArray() -> [4]
      list1.average() -> 4.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.remove(1)
      list1.remove(1)
      list1.remove(3) throws IndexOutOfBoundsException
      list1.toArray() -> [5]
      list1.average() -> 5.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.add(3)
      list1.add(8)
      list1.remove(-5) throws IndexOutOfBoundsException
      list1.toArray() -> [5, 0, 1, 3, 8]
      list1.average() -> 3.4
      list1.size() -> 5

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.add(3)
      list1.add(8)
      list1.remove(8) throws IndexOutOfBoundsException
      list1.toArray() -> [5, 0, 1, 3, 8]
      list1.average() -> 3.4
      list1.size() -> 5

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.add(3)
      list1.add(8)
      list1.remove(11) throws IndexOutOfBoundsException
      list1.toArray() -> [5, 0, 1, 3, 8]
      list1.average() -> 3.4
      list1.size() -> 5
