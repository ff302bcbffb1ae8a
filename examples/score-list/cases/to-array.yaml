# The solution's answers. Edit these freely: recording again keeps what you change.
format: 1
cases:
  - id: to-array-1
    title: toArray, on the smallest inputs
    topic: to-array
    share: 1
    script: |
      list1 = new ScoreList()
      list1.toArray() -> []
      list1.toArray() -> []
      list1.size() -> 0

      list1 = new ScoreList()
      list1.add(0)
      list1.toArray() -> [0]

      list1 = new ScoreList()
      list1.add(1)
      list1.toArray() -> [1]

      list1 = new ScoreList()
      list1.add(3)
      list1.toArray() -> [3]
      list1.toArray() -> [3]
      list1.average() -> 3.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(5)
      list1.toArray() -> [5]
  - id: to-array-2
    title: toArray, on small inputs
    topic: to-array
    share: 1
    script: |
      list1 = new ScoreList()
      list1.add(99)
      list1.toArray() -> [99]

      list1 = new ScoreList()
      list1.add(100)
      list1.toArray() -> [100]
      list1.toArray() -> [100]
      list1.average() -> 100.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(0)
      list1.remove(0)
      list1.toArray() -> []

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.toArray() -> [0, 1]

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.toArray() -> [1, 2]
      list1.toArray() -> [1, 2]
      list1.average() -> 1.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(3)
      list1.remove(0)
      list1.toArray() -> []

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.toArray() -> [3, 0]

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.toArray() -> [5, 0]
      list1.toArray() -> [5, 0]
      list1.average() -> 2.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(2)
      list1.toArray() -> [5, 2]
  - id: to-array-3
    title: toArray, on larger inputs
    topic: to-array
    share: 1
    script: |
      list1 = new ScoreList()
      list1.add(100)
      list1.remove(0)
      list1.toArray() -> []

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(0)
      list1.toArray() -> [1]
      list1.toArray() -> [1]
      list1.average() -> 1.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(1)
      list1.toArray() -> [0]

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.add(0)
      list1.toArray() -> [3, 0, 0]

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.toArray() -> [2]
      list1.toArray() -> [2]
      list1.average() -> 2.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.remove(1)
      list1.toArray() -> [3]

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.toArray() -> [5, 0, 1]

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.toArray() -> [5, 0, 3]
      list1.toArray() -> [5, 0, 3]
      list1.average() -> 2.6666666666666665
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(5)
      list1.add(2)
      list1.add(2)
      list1.toArray() -> [5, 2, 2]

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(0)
      list1.remove(0)
      list1.toArray() -> []

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.add(0)
      list1.remove(0)
      list1.toArray() -> [0, 0]
      list1.toArray() -> [0, 0]
      list1.average() -> 0.0
      list1.size() -> 2
  - id: to-array-4
    title: toArray, on the largest inputs
    topic: to-array
    share: 1
    script: |
      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.add(1)
      list1.toArray() -> [2, 1]

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.remove(1)
      list1.add(1)
      list1.toArray() -> [3, 1]

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.remove(1)
      list1.toArray() -> [5, 1]
      list1.toArray() -> [5, 1]
      list1.average() -> 3.0
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(2)
      list1.add(2)
      list1.remove(0)
      list1.toArray() -> [2, 2]

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.add(3)
      list1.toArray() -> [5, 0, 1, 3]

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.add(5)
      list1.toArray() -> [5, 0, 3, 5]
      list1.toArray() -> [5, 0, 3, 5]
      list1.average() -> 3.25
      list1.size() -> 4

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(0)
      list1.remove(0)
      list1.add(4)
      list1.toArray() -> [4]

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.remove(1)
      list1.add(1)
      list1.add(0)
      list1.toArray() -> [3, 1, 0]

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.add(1)
      list1.add(2)
      list1.toArray() -> [2, 1, 2]
      list1.toArray() -> [2, 1, 2]
      list1.average() -> 1.6666666666666667
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.remove(1)
      list1.remove(1)
      list1.toArray() -> [5]

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.add(1)
      list1.add(4)
      list1.toArray() -> [2, 1, 4]

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.add(5)
      list1.remove(3)
      list1.toArray() -> [5, 0, 3]
      list1.toArray() -> [5, 0, 3]
      list1.average() -> 2.6666666666666665
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.add(3)
      list1.add(8)
      list1.toArray() -> [5, 0, 1, 3, 8]

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.add(5)
      list1.add(4)
      list1.toArray() -> [5, 0, 3, 5, 4]
  - id: to-array-independent
    title: 'toArray: a change to one thing must not show in another'
    topic: to-array
    share: 1
    script: |
      list1 = new ScoreList()
      list1.add(5)
      int[] result1 = list1.toArray() -> [5]
      result1.clear()
      list1.toArray() -> [5]
      list1.average() -> 5.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(99)
      int[] result1 = list1.toArray() -> [99]
      result1.clear()
      list1.toArray() -> [99]
      list1.average() -> 99.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(100)
      int[] result1 = list1.toArray() -> [100]
      result1.clear()
      list1.toArray() -> [100]
      list1.average() -> 100.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      int[] result1 = list1.toArray() -> [1, 2]
      result1.clear()
      list1.toArray() -> [1, 2]
      list1.average() -> 1.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      int[] result1 = list1.toArray() -> [3, 0]
      result1.clear()
      list1.toArray() -> [3, 0]
      list1.average() -> 1.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      int[] result1 = list1.toArray() -> [5, 0]
      result1.clear()
      list1.toArray() -> [5, 0]
      list1.average() -> 2.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(2)
      int[] result1 = list1.toArray() -> [5, 2]
      result1.clear()
      list1.toArray() -> [5, 2]
      list1.average() -> 3.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(0)
      int[] result1 = list1.toArray() -> [1]
      result1.clear()
      list1.toArray() -> [1]
      list1.average() -> 1.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      int[] result1 = list1.toArray() -> [5, 0, 3]
      result1.clear()
      list1.toArray() -> [5, 0, 3]
      list1.average() -> 2.6666666666666665
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.remove(1)
      int[] result1 = list1.toArray() -> [5, 1]
      result1.clear()
      list1.toArray() -> [5, 1]
      list1.average() -> 3.0
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.add(3)
      int[] result1 = list1.toArray() -> [5, 0, 1, 3]
      result1.clear()
      list1.toArray() -> [5, 0, 1, 3]
      list1.average() -> 2.25
      list1.size() -> 4

      list1 = new ScoreList()
      list1.add(5)
      list1.add(2)
      list1.add(2)
      list1.remove(0)
      int[] result1 = list1.toArray() -> [2, 2]
      result1.clear()
      list1.toArray() -> [2, 2]
      list1.average() -> 2.0
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.add(5)
      int[] result1 = list1.toArray() -> [5, 0, 3, 5]
      result1.clear()
      list1.toArray() -> [5, 0, 3, 5]
      list1.average() -> 3.25
      list1.size() -> 4

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(0)
      list1.remove(0)
      list1.add(4)
      int[] result1 = list1.toArray() -> [4]
      result1.clear()
      list1.toArray() -> [4]
      list1.average() -> 4.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.remove(1)
      list1.add(1)
      list1.add(0)
      int[] result1 = list1.toArray() -> [3, 1, 0]
      result1.clear()
      list1.toArray() -> [3, 1, 0]
      list1.average() -> 1.3333333333333333
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list1.add(1)
      list1.add(4)
      int[] result1 = list1.toArray() -> [2, 1, 4]
      result1.clear()
      list1.toArray() -> [2, 1, 4]
      list1.average() -> 2.3333333333333335
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.remove(1)
      list1.remove(1)
      int[] result1 = list1.toArray() -> [5]
      result1.clear()
      list1.toArray() -> [5]
      list1.average() -> 5.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.add(5)
      list1.remove(3)
      int[] result1 = list1.toArray() -> [5, 0, 3]
      result1.clear()
      list1.toArray() -> [5, 0, 3]
      list1.average() -> 2.6666666666666665
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.add(3)
      list1.add(8)
      int[] result1 = list1.toArray() -> [5, 0, 1, 3, 8]
      result1.clear()
      list1.toArray() -> [5, 0, 1, 3, 8]
      list1.average() -> 3.4
      list1.size() -> 5

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list1.add(5)
      list1.add(4)
      int[] result1 = list1.toArray() -> [5, 0, 3, 5, 4]
      result1.clear()
      list1.toArray() -> [5, 0, 3, 5, 4]
      list1.average() -> 3.4
      list1.size() -> 5
