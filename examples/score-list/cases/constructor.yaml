# The solution's answers. Edit these freely: recording again keeps what you change.
format: 1
cases:
  - id: constructor-1
    title: The constructor ScoreList()
    topic: constructor
    share: 1
    script: |
      list1 = new ScoreList()
      list1.toArray() -> []
      list1.size() -> 0
  - id: constructor-independent
    title: 'The constructor ScoreList(): a change to one thing must not show in another'
    topic: constructor
    share: 1
    script: |
      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(3)
      list2 = new ScoreList()
      list2.toArray() -> []
      list2.size() -> 0
      list1.toArray() -> [5, 0, 3]
      list1.average() -> 2.6666666666666665
      list1.size() -> 3

      list1 = new ScoreList()
      list1.add(3)
      list1.add(0)
      list1.remove(1)
      list1.add(1)
      list2 = new ScoreList()
      list2.toArray() -> []
      list2.size() -> 0
      list1.toArray() -> [3, 1]
      list1.average() -> 2.0
      list1.size() -> 2

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.add(3)
      list2 = new ScoreList()
      list2.toArray() -> []
      list2.size() -> 0
      list1.toArray() -> [5, 0, 1, 3]
      list1.average() -> 2.25
      list1.size() -> 4

      list1 = new ScoreList()
      list1.add(5)
      list1.add(0)
      list1.add(1)
      list1.add(3)
      list1.add(8)
      list2 = new ScoreList()
      list2.toArray() -> []
      list2.size() -> 0
      list1.toArray() -> [5, 0, 1, 3, 8]
      list1.average() -> 3.4
      list1.size() -> 5
