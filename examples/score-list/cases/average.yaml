# The solution's answers. Edit these freely: recording again keeps what you change.
format: 1
cases:
  - id: average-1
    title: average, on the smallest inputs
    topic: average
    share: 1
    script: |
      list1 = new ScoreList()
      list1.add(0)
      list1.average() -> 0.0
      list1.toArray() -> [0]
      list1.average() -> 0.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(1)
      list1.average() -> 1.0

      list1 = new ScoreList()
      list1.add(3)
      list1.average() -> 3.0

      list1 = new ScoreList()
      list1.add(5)
      list1.average() -> 5.0
      list1.toArray() -> [5]
      list1.average() -> 5.0
      list1.size() -> 1
  - id: average-2
    title: average, on small inputs
    topic: average
    share: 1
    script: |
      list1 = new ScoreList()
      list1.add(99)
      list1.average() -> 99.0

      list1 = new ScoreList()
      list1.add(100)
      list1.average() -> 100.0

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.average() -> 0.5
      list1.toArray() -> [0, 1]
      list1.average() -> 0.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.average() -> 1.5

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.average() -> 1.5

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.average() -> 2.5
      list1.toArray() -> [5, 0]
      list1.average() -> 2.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(2)
      list1.average() -> 3.5

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(0)
      list1.average() -> 1.0
  - id: average-3
    title: average, on larger inputs
    topic: average
    share: 1
    script: |
      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(1)
      list1.average() -> 0.0
      list1.toArray() -> [0]
      list1.average() -> 0.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.add(0)
      list1.average() -> 1.0

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.average() -> 2.0

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.remove(1)
      list1.average() -> 3.0
      list1.toArray() -> [3]
      list1.average() -> 3.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.average() -> 2.0

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.average() -> 2.6666666666666665

      list1 = new ScoreList()
      list1.add(5)
      list1.add(2)
      list1.add(2)
      list1.average() -> 3.0
      list1.toArray() -> [5, 2, 2]
      list1.average() -> 3.0
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.add(0)
      list1.remove(0)
      list1.average() -> 0.0

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.add(1)
      list1.average() -> 1.5

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.remove(1)
      list1.add(1)
      list1.average() -> 2.0
      list1.toArray() -> [3, 1]
      list1.average() -> 2.0
      list1.size() -> 2
  - id: average-4
    title: average, on the largest inputs
    topic: average
    share: 1
    script: |
      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.remove(1)
      list1.average() -> 3.0

      list1 = new ScoreList()
      list1.add(5)
      list1.add(2)
      list1.add(2)
      list1.remove(0)
      list1.average() -> 2.0

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.add(3)
      list1.average() -> 2.25
      list1.toArray() -> [5, 0, 1, 3]
      list1.average() -> 2.25
      list1.size() -> 4

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.add(5)
      list1.average() -> 3.25

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(0)
      list1.remove(0)
      list1.add(4)
      list1.average() -> 4.0

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.remove(1)
      list1.add(1)
      list1.add(0)
      list1.average() -> 1.3333333333333333
      list1.toArray() -> [3, 1, 0]
      list1.average() -> 1.3333333333333333
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.add(1)
      list1.add(2)
      list1.average() -> 1.6666666666666667

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.remove(1)
      list1.remove(1)
      list1.average() -> 5.0

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.add(1)
      list1.add(4)
      list1.average() -> 2.3333333333333335
      list1.toArray() -> [2, 1, 4]
      list1.average() -> 2.3333333333333335
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.add(5)
      list1.remove(3)
      list1.average() -> 2.6666666666666665

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.add(3)
      list1.add(8)
      list1.average() -> 3.4

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.add(5)
      list1.add(4)
      list1.average() -> 3.4
      list1.toArray() -> [5, 0, 3, 5, 4]
      list1.average() -> 3.4
      list1.size() -> 5
  - id: average-throws
    title: average, on what it must refuse
    topic: average
    share: 1
    script: |
      list1 = new ScoreList()
      list1.average() throws NoSuchElementException
      list1.toArray() -> []
      list1.size() -> 0

      list1 = new ScoreList()
      list1.add(0)
      list1.remove(0)
      list1.average() throws NoSuchElementException
      list1.toArray() -> []
      list1.size() -> 0

      list1 = new ScoreList()
      list1.add(3)
      list1.remove(0)
      list1.average() throws NoSuchElementException
      list1.toArray() -> []
      list1.size() -> 0

      list1 = new ScoreList()
      list1.add(100)
      list1.remove(0)
      list1.average() throws NoSuchElementException
      list1.toArray() -> []
      list1.size() -> 0

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(0)
      list1.remove(0)
      list1.average() throws NoSuchElementException
      list1.toArray() -> []
      list1.size() -> 0
