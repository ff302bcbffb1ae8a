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
