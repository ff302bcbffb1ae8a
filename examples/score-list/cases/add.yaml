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
      list1.add(2)
      list1.toArray() -> [1, 2]
      list1.average() -> 1.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(2)
      list1.toArray() -> [2]
      list1.average() -> 2.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(0)
      list1.add(0)
      list1.add(0)
      list1.toArray() -> [0, 0, 0]
      list1.average() -> 0.0
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.toArray() -> [0, 1]
      list1.average() -> 0.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(1)
      list1.add(0)
      list1.add(100)
      list1.toArray() -> [1, 0, 100]
      list1.average() -> 33.666666666666664
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(1)
      list1.add(1)
      list1.toArray() -> [1, 1]
      list1.average() -> 1.0
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.add(2)
      list1.toArray() -> [1, 2, 2]
      list1.average() -> 1.6666666666666667
      list1.size() -> 3
  - id: add-2
    title: add, on small inputs
    topic: add
    share: 1
    script: |
      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.toArray() -> [3, 0]
      list1.average() -> 1.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(3)
      list1.add(1)
      list1.add(3)
      list1.toArray() -> [3, 1, 3]
      list1.average() -> 2.3333333333333335
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(3)
      list1.add(2)
      list1.toArray() -> [3, 2]
      list1.average() -> 2.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(5)
      list1.toArray() -> [5, 0, 5]
      list1.average() -> 3.3333333333333335
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(3)
      list1.add(4)
      list1.toArray() -> [3, 4]
      list1.average() -> 3.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(3)
      list1.add(5)
      list1.add(5)
      list1.toArray() -> [3, 5, 5]
      list1.average() -> 4.333333333333333
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(5)
      list1.add(5)
      list1.toArray() -> [5, 5]
      list1.average() -> 5.0
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(99)
      list1.add(0)
      list1.add(1)
      list1.toArray() -> [99, 0, 1]
      list1.average() -> 33.333333333333336
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(99)
      list1.add(1)
      list1.toArray() -> [99, 1]
      list1.average() -> 50.0
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(99)
      list1.add(2)
      list1.add(1)
      list1.toArray() -> [99, 2, 1]
      list1.average() -> 34.0
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(100)
      list1.add(1)
      list1.toArray() -> [100, 1]
      list1.average() -> 50.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(3)
      list1.add(99)
      list1.add(0)
      list1.toArray() -> [3, 99, 0]
      list1.average() -> 34.0
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(3)
      list1.add(100)
      list1.toArray() -> [3, 100]
      list1.average() -> 51.5
      list1.size() -> 2
  - id: add-3
    title: add, on larger inputs
    topic: add
    share: 1
    script: |
      list1 = new ScoreList()
      list1.add(99)
      list1.add(99)
      list1.add(99)
      list1.toArray() -> [99, 99, 99]
      list1.average() -> 99.0
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.add(0)
      list1.toArray() -> [0, 1, 0]
      list1.average() -> 0.3333333333333333
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(0)
      list1.remove(0)
      list1.add(1)
      list1.add(0)
      list1.toArray() -> [1, 0]
      list1.average() -> 0.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(3)
      list1.remove(0)
      list1.add(0)
      list1.toArray() -> [0]
      list1.average() -> 0.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(2)
      list1.add(5)
      list1.toArray() -> [5, 0, 2, 5]
      list1.average() -> 3.0
      list1.size() -> 4

      list1 = new ScoreList()
      list1.add(100)
      list1.remove(0)
      list1.add(0)
      list1.toArray() -> [0]
      list1.average() -> 0.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.add(100)
      list1.add(100)
      list1.toArray() -> [1, 2, 100, 100]
      list1.average() -> 50.75
      list1.size() -> 4

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(0)
      list1.add(0)
      list1.toArray() -> [1, 0]
      list1.average() -> 0.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(1)
      list1.add(1)
      list1.add(1)
      list1.toArray() -> [0, 1, 1]
      list1.average() -> 0.6666666666666666
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.remove(1)
      list1.add(0)
      list1.toArray() -> [3, 0]
      list1.average() -> 1.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.add(1)
      list1.add(0)
      list1.toArray() -> [2, 1, 0]
      list1.average() -> 1.0
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.add(0)
      list1.toArray() -> [5, 0, 1, 0]
      list1.average() -> 1.5
      list1.size() -> 4

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.add(0)
      list1.add(3)
      list1.add(0)
      list1.toArray() -> [3, 0, 0, 3, 0]
      list1.average() -> 1.2
      list1.size() -> 5

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.add(4)
      list1.toArray() -> [2, 4]
      list1.average() -> 3.0
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(2)
      list1.add(2)
      list1.add(0)
      list1.add(4)
      list1.toArray() -> [5, 2, 2, 0, 4]
      list1.average() -> 2.6
      list1.size() -> 5

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.add(8)
      list1.toArray() -> [5, 0, 1, 8]
      list1.average() -> 3.5
      list1.size() -> 4

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.add(8)
      list1.add(5)
      list1.toArray() -> [5, 0, 3, 8, 5]
      list1.average() -> 4.2
      list1.size() -> 5

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.add(0)
      list1.remove(0)
      list1.add(0)
      list1.toArray() -> [0, 0, 0]
      list1.average() -> 0.0
      list1.size() -> 3
  - id: add-4
    title: add, on the largest inputs
    topic: add
    share: 1
    script: |
      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.add(1)
      list1.add(1)
      list1.add(3)
      list1.toArray() -> [2, 1, 1, 3]
      list1.average() -> 1.75
      list1.size() -> 4

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.remove(1)
      list1.add(1)
      list1.add(3)
      list1.toArray() -> [3, 1, 3]
      list1.average() -> 2.3333333333333335
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.add(1)
      list1.add(5)
      list1.add(5)
      list1.toArray() -> [2, 1, 5, 5]
      list1.average() -> 3.25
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
      list1.add(1)
      list1.add(3)
      list1.add(3)
      list1.add(6)
      list1.toArray() -> [5, 0, 1, 3, 3, 6]
      list1.average() -> 3.0
      list1.size() -> 6

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.add(5)
      list1.add(0)
      list1.toArray() -> [5, 0, 3, 5, 0]
      list1.average() -> 2.6
      list1.size() -> 5

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.add(5)
      list1.add(3)
      list1.add(4)
      list1.toArray() -> [5, 0, 3, 5, 3, 4]
      list1.average() -> 3.3333333333333335
      list1.size() -> 6

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.add(5)
      list1.add(6)
      list1.toArray() -> [5, 0, 3, 5, 6]
      list1.average() -> 3.8
      list1.size() -> 5

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.remove(1)
      list1.add(1)
      list1.add(100)
      list1.add(6)
      list1.toArray() -> [3, 1, 100, 6]
      list1.average() -> 27.5
      list1.size() -> 4

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.remove(1)
      list1.add(1)
      list1.add(0)
      list1.add(0)
      list1.toArray() -> [3, 1, 0, 0]
      list1.average() -> 1.0
      list1.size() -> 4

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.add(1)
      list1.add(2)
      list1.add(0)
      list1.add(3)
      list1.toArray() -> [2, 1, 2, 0, 3]
      list1.average() -> 1.6
      list1.size() -> 5

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.add(1)
      list1.add(2)
      list1.add(1)
      list1.toArray() -> [2, 1, 2, 1]
      list1.average() -> 1.5
      list1.size() -> 4

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.remove(1)
      list1.remove(1)
      list1.add(1)
      list1.add(6)
      list1.toArray() -> [5, 1, 6]
      list1.average() -> 4.0
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(0)
      list1.remove(0)
      list1.add(4)
      list1.add(5)
      list1.toArray() -> [4, 5]
      list1.average() -> 4.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.add(5)
      list1.add(4)
      list1.add(1)
      list1.add(2)
      list1.toArray() -> [5, 0, 3, 5, 4, 1, 2]
      list1.average() -> 2.857142857142857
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
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.add(3)
      list1.add(8)
      list1.add(3)
      list1.add(0)
      list1.toArray() -> [5, 0, 1, 3, 8, 3, 0]
      list1.average() -> 2.857142857142857
      list1.size() -> 7

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.add(3)
      list1.add(8)
      list1.add(4)
      list1.toArray() -> [5, 0, 1, 3, 8, 4]
      list1.average() -> 3.5
      list1.size() -> 6

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.add(5)
      list1.remove(3)
      list1.add(6)
      list1.add(2)
      list1.toArray() -> [5, 0, 3, 6, 2]
      list1.average() -> 3.2
      list1.size() -> 5

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(0)
      list1.remove(0)
      list1.add(4)
      list1.add(99)
      list1.toArray() -> [4, 99]
      list1.average() -> 51.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.add(3)
      list1.add(8)
      list1.add(100)
      list1.add(5)
      list1.toArray() -> [5, 0, 1, 3, 8, 100, 5]
      list1.average() -> 17.428571428571427
      list1.size() -> 7
  - id: add-throws
    title: add, on what it must refuse
    topic: add
    share: 1
    script: |
      list1 = new ScoreList()
      list1.add(-100) throws IllegalArgumentException
      list1.toArray() -> []
      list1.size() -> 0

      list1 = new ScoreList()
      list1.add(0)
      list1.add(-1) throws IllegalArgumentException
      list1.toArray() -> [0]
      list1.average() -> 0.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(3)
      list1.add(-1) throws IllegalArgumentException
      list1.toArray() -> [3]
      list1.average() -> 3.0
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
      list1.add(99)
      list1.add(-5) throws IllegalArgumentException
      list1.toArray() -> [99]
      list1.average() -> 99.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.add(-1) throws IllegalArgumentException
      list1.toArray() -> [3, 0]
      list1.average() -> 1.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.add(-2) throws IllegalArgumentException
      list1.toArray() -> [1, 2]
      list1.average() -> 1.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(2)
      list1.add(-1) throws IllegalArgumentException
      list1.toArray() -> [5, 2]
      list1.average() -> 3.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(-7) throws IllegalArgumentException
      list1.toArray() -> [5, 0]
      list1.average() -> 2.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(2)
      list1.add(101) throws IllegalArgumentException
      list1.toArray() -> [5, 2]
      list1.average() -> 3.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(2)
      list1.add(2)
      list1.add(-5) throws IllegalArgumentException
      list1.toArray() -> [5, 2, 2]
      list1.average() -> 3.0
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
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.add(1)
      list1.add(-1) throws IllegalArgumentException
      list1.toArray() -> [2, 1]
      list1.average() -> 1.5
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
      list1.add(0)
      list1.add(1)
      list1.remove(1)
      list1.add(-5) throws IllegalArgumentException
      list1.toArray() -> [5, 1]
      list1.average() -> 3.0
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.add(5)
      list1.add(-1) throws IllegalArgumentException
      list1.toArray() -> [5, 0, 3, 5]
      list1.average() -> 3.25
      list1.size() -> 4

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
      list1.add(-99) throws IllegalArgumentException
      list1.toArray() -> [3, 1]
      list1.average() -> 2.0
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(0)
      list1.remove(0)
      list1.add(4)
      list1.add(-4) throws IllegalArgumentException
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
      list1.add(0)
      list1.add(1)
      list1.remove(0)
      list1.remove(0)
      list1.add(4)
      list1.add(101) throws IllegalArgumentException
      list1.toArray() -> [4]
      list1.average() -> 4.0
      list1.size() -> 1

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

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.add(5)
      list1.add(4)
      list1.add(-100) throws IllegalArgumentException
      list1.toArray() -> [5, 0, 3, 5, 4]
      list1.average() -> 3.4
      list1.size() -> 5
