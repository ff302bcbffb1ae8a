# The solution's answers. Edit these freely: recording again keeps what you change.
format: 1
cases:
  - id: add-1
    title: add, on the smallest inputs
    topic: add
    share: 1
    script: |
      list1 = new ScoreList()
      list1.add(0)
      list1.toArray() -> [0]
      list1.average() -> 0.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(1)
      list1.add(1)
      list1.toArray() -> [1, 1]
      list1.average() -> 1.0
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(3)
      list1.toArray() -> [3]
      list1.average() -> 3.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(0)
      list1.add(0)
      list1.add(3)
      list1.toArray() -> [0, 0, 3]
      list1.average() -> 1.0
      list1.size() -> 3
  - id: add-2
    title: add, on small inputs
    topic: add
    share: 1
    script: |
      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.toArray() -> [0, 1]
      list1.average() -> 0.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(1)
      list1.add(0)
      list1.add(1)
      list1.toArray() -> [1, 0, 1]
      list1.average() -> 0.6666666666666666
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.toArray() -> [1, 2]
      list1.average() -> 1.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(0)
      list1.toArray() -> [5, 0, 0]
      list1.average() -> 1.6666666666666667
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(5)
      list1.add(2)
      list1.toArray() -> [5, 2]
      list1.average() -> 3.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(5)
      list1.add(3)
      list1.toArray() -> [5, 5, 3]
      list1.average() -> 4.333333333333333
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(100)
      list1.add(1)
      list1.toArray() -> [100, 1]
      list1.average() -> 50.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.add(0)
      list1.add(0)
      list1.toArray() -> [0, 1, 0, 0]
      list1.average() -> 0.25
      list1.size() -> 4

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(0)
      list1.toArray() -> [5, 0, 0]
      list1.average() -> 1.6666666666666667
      list1.size() -> 3
  - id: add-3
    title: add, on larger inputs
    topic: add
    share: 1
    script: |
      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.add(2)
      list1.toArray() -> [1, 2, 2]
      list1.average() -> 1.6666666666666667
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.add(5)
      list1.toArray() -> [5, 0, 1, 5]
      list1.average() -> 2.75
      list1.size() -> 4

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(2)
      list1.toArray() -> [5, 0, 2]
      list1.average() -> 2.3333333333333335
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.add(7)
      list1.add(1)
      list1.toArray() -> [1, 2, 7, 1]
      list1.average() -> 2.75
      list1.size() -> 4

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(0)
      list1.add(1)
      list1.toArray() -> [1, 1]
      list1.average() -> 1.0
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(2)
      list1.add(2)
      list1.add(2)
      list1.add(2)
      list1.toArray() -> [5, 2, 2, 2, 2]
      list1.average() -> 2.6
      list1.size() -> 5

      list1 = new ScoreList()
      list1.add(5)
      list1.add(2)
      list1.add(2)
      list1.add(4)
      list1.toArray() -> [5, 2, 2, 4]
      list1.average() -> 3.25
      list1.size() -> 4

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(0)
      list1.remove(0)
      list1.add(1)
      list1.add(2)
      list1.toArray() -> [1, 2]
      list1.average() -> 1.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.add(0)
      list1.remove(0)
      list1.add(0)
      list1.toArray() -> [0, 0, 0]
      list1.average() -> 0.0
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.add(0)
      list1.remove(0)
      list1.add(1)
      list1.add(2)
      list1.toArray() -> [0, 0, 1, 2]
      list1.average() -> 0.75
      list1.size() -> 4
  - id: add-4
    title: add, on the largest inputs
    topic: add
    share: 1
    script: |
      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.remove(1)
      list1.add(1)
      list1.add(2)
      list1.toArray() -> [3, 1, 2]
      list1.average() -> 2.0
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.remove(1)
      list1.add(1)
      list1.add(3)
      list1.add(1)
      list1.toArray() -> [3, 1, 3, 1]
      list1.average() -> 2.0
      list1.size() -> 4

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.add(3)
      list1.add(2)
      list1.toArray() -> [5, 0, 1, 3, 2]
      list1.average() -> 2.2
      list1.size() -> 5

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.add(5)
      list1.add(1)
      list1.add(0)
      list1.toArray() -> [5, 0, 3, 5, 1, 0]
      list1.average() -> 2.3333333333333335
      list1.size() -> 6

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(0)
      list1.remove(0)
      list1.add(4)
      list1.add(0)
      list1.toArray() -> [4, 0]
      list1.average() -> 2.0
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.add(1)
      list1.add(2)
      list1.add(1)
      list1.add(1)
      list1.toArray() -> [2, 1, 2, 1, 1]
      list1.average() -> 1.4
      list1.size() -> 5

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.add(1)
      list1.add(4)
      list1.add(0)
      list1.toArray() -> [2, 1, 4, 0]
      list1.average() -> 1.75
      list1.size() -> 4

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.add(1)
      list1.add(4)
      list1.add(3)
      list1.add(4)
      list1.toArray() -> [2, 1, 4, 3, 4]
      list1.average() -> 2.8
      list1.size() -> 5

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.remove(1)
      list1.remove(1)
      list1.add(3)
      list1.toArray() -> [5, 3]
      list1.average() -> 4.0
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.add(5)
      list1.add(4)
      list1.add(2)
      list1.add(2)
      list1.toArray() -> [5, 0, 3, 5, 4, 2, 2]
      list1.average() -> 3.0
      list1.size() -> 7

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.add(3)
      list1.add(8)
      list1.add(2)
      list1.toArray() -> [5, 0, 1, 3, 8, 2]
      list1.average() -> 3.1666666666666665
      list1.size() -> 6

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(0)
      list1.remove(0)
      list1.add(4)
      list1.add(99)
      list1.add(0)
      list1.toArray() -> [4, 99, 0]
      list1.average() -> 34.333333333333336
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.add(3)
      list1.add(8)
      list1.add(100)
      list1.toArray() -> [5, 0, 1, 3, 8, 100]
      list1.average() -> 19.5
      list1.size() -> 6
  - id: add-throws
    title: add, on what it must refuse
    topic: add
    share: 1
    script: |
      list1 = new ScoreList()
      list1.add(1)
      list1.add(-1) throws IllegalArgumentException
      list1.toArray() -> [1]
      list1.average() -> 1.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(1)
      list1.add(-5) throws IllegalArgumentException
      list1.toArray() -> [1]
      list1.average() -> 1.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(3)
      list1.add(-5) throws IllegalArgumentException
      list1.toArray() -> [3]
      list1.average() -> 3.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(99)
      list1.add(-3) throws IllegalArgumentException
      list1.toArray() -> [99]
      list1.average() -> 99.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.add(-1) throws IllegalArgumentException
      list1.toArray() -> [0, 1]
      list1.average() -> 0.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.add(-1) throws IllegalArgumentException
      list1.toArray() -> [3, 0]
      list1.average() -> 1.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.add(-5) throws IllegalArgumentException
      list1.toArray() -> [3, 0]
      list1.average() -> 1.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.add(-5) throws IllegalArgumentException
      list1.toArray() -> [1, 2]
      list1.average() -> 1.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(1)
      list1.add(-1) throws IllegalArgumentException
      list1.toArray() -> [0]
      list1.average() -> 0.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.add(-1) throws IllegalArgumentException
      list1.toArray() -> [5, 0, 1]
      list1.average() -> 2.0
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(5)
      list1.add(2)
      list1.add(2)
      list1.add(-2) throws IllegalArgumentException
      list1.toArray() -> [5, 2, 2]
      list1.average() -> 3.0
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.add(-5) throws IllegalArgumentException
      list1.toArray() -> [5, 0, 3]
      list1.average() -> 2.6666666666666665
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(0)
      list1.add(101) throws IllegalArgumentException
      list1.toArray() -> [1]
      list1.average() -> 1.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.remove(1)
      list1.add(1)
      list1.add(-3) throws IllegalArgumentException
      list1.toArray() -> [3, 1]
      list1.average() -> 2.0
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.add(1)
      list1.add(-5) throws IllegalArgumentException
      list1.toArray() -> [2, 1]
      list1.average() -> 1.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(2)
      list1.add(2)
      list1.remove(0)
      list1.add(-1) throws IllegalArgumentException
      list1.toArray() -> [2, 2]
      list1.average() -> 2.0
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(2)
      list1.add(2)
      list1.remove(0)
      list1.add(-5) throws IllegalArgumentException
      list1.toArray() -> [2, 2]
      list1.average() -> 2.0
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.remove(1)
      list1.add(1)
      list1.add(0)
      list1.add(-1) throws IllegalArgumentException
      list1.toArray() -> [3, 1, 0]
      list1.average() -> 1.3333333333333333
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(0)
      list1.remove(0)
      list1.add(4)
      list1.add(-1) throws IllegalArgumentException
      list1.toArray() -> [4]
      list1.average() -> 4.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.add(1)
      list1.add(4)
      list1.add(-1) throws IllegalArgumentException
      list1.toArray() -> [2, 1, 4]
      list1.average() -> 2.3333333333333335
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.remove(1)
      list1.add(1)
      list1.add(0)
      list1.add(-5) throws IllegalArgumentException
      list1.toArray() -> [3, 1, 0]
      list1.average() -> 1.3333333333333333
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(0)
      list1.remove(0)
      list1.add(4)
      list1.add(-5) throws IllegalArgumentException
      list1.toArray() -> [4]
      list1.average() -> 4.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.add(1)
      list1.add(4)
      list1.add(-5) throws IllegalArgumentException
      list1.toArray() -> [2, 1, 4]
      list1.average() -> 2.3333333333333335
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.add(5)
      list1.remove(3)
      list1.add(101) throws IllegalArgumentException
      list1.toArray() -> [5, 0, 3]
      list1.average() -> 2.6666666666666665
      list1.size() -> 3
