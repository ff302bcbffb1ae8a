# The solution's answers. Edit these freely: recording again keeps what you change.
format: 1
cases:
  - id: copy-1
    title: The constructor ScoreList(ScoreList), on the smallest inputs
    topic: copy
    share: 1
    script: |
      list1 = new ScoreList()
      list2 = new ScoreList(list1)
      list1.toArray() -> []
      list1.size() -> 0
      list2.toArray() -> []
      list2.size() -> 0

      list1 = new ScoreList()
      list1.add(1)
      list2 = new ScoreList(list1)
      list2.toArray() -> [1]
      list2.average() -> 1.0
      list2.size() -> 1

      list1 = new ScoreList()
      list1.add(3)
      list2 = new ScoreList(list1)
      list2.add(3)
      list2.toArray() -> [3, 3]
      list2.average() -> 3.0
      list2.size() -> 2
  - id: copy-2
    title: The constructor ScoreList(ScoreList), on small inputs
    topic: copy
    share: 1
    script: |
      list1 = new ScoreList()
      list1.add(5)
      list2 = new ScoreList(list1)
      list1.toArray() -> [5]
      list1.average() -> 5.0
      list1.size() -> 1
      list2.toArray() -> [5]
      list2.average() -> 5.0
      list2.size() -> 1

      list1 = new ScoreList()
      list1.add(99)
      list2 = new ScoreList(list1)
      list2.add(99)
      list2.toArray() -> [99, 99]
      list2.average() -> 99.0
      list2.size() -> 2

      list1 = new ScoreList()
      list1.add(100)
      list2 = new ScoreList(list1)
      list2.toArray() -> [100]
      list2.average() -> 100.0
      list2.size() -> 1

      list1 = new ScoreList()
      list1.add(0)
      list1.remove(0)
      list2 = new ScoreList(list1)
      list2.add(0)
      list2.toArray() -> [0]
      list2.average() -> 0.0
      list2.size() -> 1
  - id: copy-3
    title: The constructor ScoreList(ScoreList), on larger inputs
    topic: copy
    share: 1
    script: |
      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list2 = new ScoreList(list1)
      list1.toArray() -> [0, 1]
      list1.average() -> 0.5
      list1.size() -> 2
      list2.toArray() -> [0, 1]
      list2.average() -> 0.5
      list2.size() -> 2

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list2 = new ScoreList(list1)
      list2.add(0)
      list2.toArray() -> [3, 0, 0]
      list2.average() -> 1.0
      list2.size() -> 3

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list2 = new ScoreList(list1)
      list2.toArray() -> [1, 2]
      list2.average() -> 1.5
      list2.size() -> 2

      list1 = new ScoreList()
      list1.add(3)
      list1.remove(0)
      list2 = new ScoreList(list1)
      list2.add(4)
      list2.toArray() -> [4]
      list2.average() -> 4.0
      list2.size() -> 1

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list2 = new ScoreList(list1)
      list1.toArray() -> [5, 0]
      list1.average() -> 2.5
      list1.size() -> 2
      list2.toArray() -> [5, 0]
      list2.average() -> 2.5
      list2.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(2)
      list2 = new ScoreList(list1)
      list2.add(5)
      list2.toArray() -> [5, 2, 5]
      list2.average() -> 4.0
      list2.size() -> 3

      list1 = new ScoreList()
      list1.add(100)
      list1.remove(0)
      list2 = new ScoreList(list1)
      list2.toArray() -> []
      list2.size() -> 0
  - id: copy-4
    title: The constructor ScoreList(ScoreList), on the largest inputs
    topic: copy
    share: 1
    script: |
      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(1)
      list2 = new ScoreList(list1)
      list1.toArray() -> [0]
      list1.average() -> 0.0
      list1.size() -> 1
      list2.toArray() -> [0]
      list2.average() -> 0.0
      list2.size() -> 1

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list1.remove(0)
      list2 = new ScoreList(list1)
      list2.add(2)
      list2.toArray() -> [2, 2]
      list2.average() -> 2.0
      list2.size() -> 2

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.add(0)
      list2 = new ScoreList(list1)
      list2.toArray() -> [3, 0, 0]
      list2.average() -> 1.0
      list2.size() -> 3

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.remove(1)
      list2 = new ScoreList(list1)
      list2.add(1)
      list2.toArray() -> [3, 1]
      list2.average() -> 2.0
      list2.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list2 = new ScoreList(list1)
      list1.toArray() -> [5, 0, 1]
      list1.average() -> 2.0
      list1.size() -> 3
      list2.toArray() -> [5, 0, 1]
      list2.average() -> 2.0
      list2.size() -> 3

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list2 = new ScoreList(list1)
      list2.add(2)
      list2.toArray() -> [5, 0, 3, 2]
      list2.average() -> 2.5
      list2.size() -> 4

      list1 = new ScoreList()
      list1.add(5)
      list1.add(2)
      list1.add(2)
      list2 = new ScoreList(list1)
      list2.toArray() -> [5, 2, 2]
      list2.average() -> 3.0
      list2.size() -> 3
  - id: copy-independent
    title: 'The constructor ScoreList(ScoreList): a change to one thing must not show in another'
    topic: copy
    share: 1
    script: |
      list1 = new ScoreList()
      list2 = new ScoreList(list1)
      list2.add(2)
      list1.toArray() -> []
      list1.size() -> 0

      list1 = new ScoreList()
      list2 = new ScoreList(list1)
      list1.add(2)
      list2.toArray() -> []
      list2.size() -> 0

      list1 = new ScoreList()
      list1.add(0)
      list2 = new ScoreList(list1)
      list1.remove(0) -> 0
      list2.toArray() -> [0]
      list2.average() -> 0.0
      list2.size() -> 1

      list1 = new ScoreList()
      list1.add(3)
      list2 = new ScoreList(list1)
      list1.remove(0) -> 3
      list2.toArray() -> [3]
      list2.average() -> 3.0
      list2.size() -> 1

      list1 = new ScoreList()
      list1.add(100)
      list2 = new ScoreList(list1)
      list1.add(0)
      list2.toArray() -> [100]
      list2.average() -> 100.0
      list2.size() -> 1

      list1 = new ScoreList()
      list1.add(100)
      list2 = new ScoreList(list1)
      list2.add(100)
      list1.toArray() -> [100]
      list1.average() -> 100.0
      list1.size() -> 1

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list2 = new ScoreList(list1)
      list1.remove(0) -> 0
      list2.toArray() -> [0, 1]
      list2.average() -> 0.5
      list2.size() -> 2

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list2 = new ScoreList(list1)
      list2.add(100)
      list1.toArray() -> [0, 1]
      list1.average() -> 0.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list2 = new ScoreList(list1)
      list1.remove(1) -> 1
      list2.toArray() -> [0, 1]
      list2.average() -> 0.5
      list2.size() -> 2

      list1 = new ScoreList()
      list1.add(1)
      list1.add(2)
      list2 = new ScoreList(list1)
      list2.remove(1) -> 2
      list1.toArray() -> [1, 2]
      list1.average() -> 1.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list2 = new ScoreList(list1)
      list2.remove(1) -> 0
      list1.toArray() -> [3, 0]
      list1.average() -> 1.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(3)
      list1.remove(0)
      list2 = new ScoreList(list1)
      list1.add(2)
      list2.toArray() -> []
      list2.size() -> 0

      list1 = new ScoreList()
      list1.add(5)
      list1.add(2)
      list2 = new ScoreList(list1)
      list2.remove(0) -> 5
      list1.toArray() -> [5, 2]
      list1.average() -> 3.5
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(100)
      list1.remove(0)
      list2 = new ScoreList(list1)
      list1.add(2)
      list2.toArray() -> []
      list2.size() -> 0

      list1 = new ScoreList()
      list1.add(100)
      list1.remove(0)
      list2 = new ScoreList(list1)
      list2.add(2)
      list1.toArray() -> []
      list1.size() -> 0

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(0)
      list2 = new ScoreList(list1)
      list1.add(5)
      list2.toArray() -> [1]
      list2.average() -> 1.0
      list2.size() -> 1

      list1 = new ScoreList()
      list1.add(0)
      list1.add(1)
      list1.remove(1)
      list2 = new ScoreList(list1)
      list1.remove(0) -> 0
      list2.toArray() -> [0]
      list2.average() -> 0.0
      list2.size() -> 1

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.add(0)
      list2 = new ScoreList(list1)
      list2.remove(1) -> 0
      list1.toArray() -> [3, 0, 0]
      list1.average() -> 1.0
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.add(0)
      list2 = new ScoreList(list1)
      list2.remove(0) -> 3
      list1.toArray() -> [3, 0, 0]
      list1.average() -> 1.0
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.remove(1)
      list2 = new ScoreList(list1)
      list2.add(1)
      list1.toArray() -> [3]
      list1.average() -> 3.0
      list1.size() -> 1
