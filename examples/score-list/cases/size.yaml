# The solution's answers. Edit these freely: recording again keeps what you change.
format: 1
cases:
  - id: size-1
    title: size, on the smallest inputs
    topic: size
    share: 1
    script: |
      list1 = new ScoreList()
      list1.size() -> 0
      list1.toArray() -> []
      list1.size() -> 0

      list1 = new ScoreList()
      list1.add(0)
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(1)
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(3)
      list1.size() -> 1
      list1.toArray() -> [3]
      list1.average() -> 3.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(5)
      list1.size() -> 1
  - id: size-2
    title: size, on small inputs
    topic: size
    share: 1
    script: |
      list1 = new ScoreList()
      list1.add(99)
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(100)
      list1.size() -> 1
      list1.toArray() -> [100]
      list1.average() -> 100.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(0)
      list1.remove(0)
      list1.size() -> 0

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.size() -> 2
      list1.toArray() -> [1, 2]
      list1.average() -> 1.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(3)
      list1.remove(0)
      list1.size() -> 0

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.size() -> 2
      list1.toArray() -> [5, 0]
      list1.average() -> 2.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(2)
      list1.size() -> 2
  - id: size-3
    title: size, on larger inputs
    topic: size
    share: 1
    script: |
      list1 = new ScoreList()
      list1.add(100)
      list1.remove(0)
      list1.size() -> 0

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(0)
      list1.size() -> 1
      list1.toArray() -> [1]
      list1.average() -> 1.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(1)
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.add(0)
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.size() -> 1
      list1.toArray() -> [2]
      list1.average() -> 2.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.remove(1)
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.size() -> 3
      list1.toArray() -> [5, 0, 3]
      list1.average() -> 2.6666666666666665
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(5)
      list1.add(2)
      list1.add(2)
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(0)
      list1.remove(0)
      list1.size() -> 0

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.add(0)
      list1.remove(0)
      list1.size() -> 2
      list1.toArray() -> [0, 0]
      list1.average() -> 0.0
      list1.size() -> 2
  - id: size-4
    title: size, on the largest inputs
    topic: size
    share: 1
    script: |
      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.add(1)
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.remove(1)
      list1.add(1)
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.remove(1)
      list1.size() -> 2
      list1.toArray() -> [5, 1]
      list1.average() -> 3.0
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(2)
      list1.add(2)
      list1.remove(0)
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.add(3)
      list1.size() -> 4

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.add(5)
      list1.size() -> 4
      list1.toArray() -> [5, 0, 3, 5]
      list1.average() -> 3.25
      list1.size() -> 4

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(0)
      list1.remove(0)
      list1.add(4)
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.remove(1)
      list1.add(1)
      list1.add(0)
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.add(1)
      list1.add(2)
      list1.size() -> 3
      list1.toArray() -> [2, 1, 2]
      list1.average() -> 1.6666666666666667
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.remove(1)
      list1.remove(1)
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.add(1)
      list1.add(4)
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.add(5)
      list1.remove(3)
      list1.size() -> 3
      list1.toArray() -> [5, 0, 3]
      list1.average() -> 2.6666666666666665
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.add(3)
      list1.add(8)
      list1.size() -> 5

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.add(5)
      list1.add(4)
      list1.size() -> 5
