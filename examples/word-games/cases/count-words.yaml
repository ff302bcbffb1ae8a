# The solution's answers. Edit these freely: recording again keeps what you change.
format: 1
cases:
  - id: count-words-1
    title: count_words, on the smallest inputs
    topic: count-words
    share: 1
    script: |
      count_words([]) -> {}
      count_words(["a"]) -> {"a": 1}
      count_words(["b"]) -> {"b": 1}
      count_words(["e"]) -> {"e": 1}
      count_words(["cc"]) -> {"cc": 1}
      count_words(["dog"]) -> {"dog": 1}
      count_words(["bee"]) -> {"bee": 1}
      count_words(["cat"]) -> {"cat": 1}
      count_words(["ant"]) -> {"ant": 1}
      count_words(["eel"]) -> {"eel": 1}
      count_words(["fox"]) -> {"fox": 1}
      count_words(["eab"]) -> {"eab": 1}
      count_words(["fox", "i"]) -> {"fox": 1, "i": 1}
      count_words(["dog", "c"]) -> {"dog": 1, "c": 1}
      count_words(["do", "do"]) -> {"do": 2}
      count_words(["dog", "da"]) -> {"dog": 1, "da": 1}
      count_words(["bee", "ant"]) -> {"bee": 1, "ant": 1}
      count_words(["bee", "eel"]) -> {"bee": 1, "eel": 1}
      count_words(["cat", "eel"]) -> {"cat": 1, "eel": 1}
      count_words(["ant", "dog"]) -> {"ant": 1, "dog": 1}
      count_words(["eel", "eel"]) -> {"eel": 2}
      count_words(["fox", "dog"]) -> {"fox": 1, "dog": 1}
  - id: count-words-2
    title: count_words, on small inputs
    topic: count-words
    share: 1
    script: |
      count_words(["ant", "ant"]) -> {"ant": 2}
      count_words(["Cat", "bee"]) -> {"Cat": 1, "bee": 1}
      count_words(["cat", "fox"]) -> {"cat": 1, "fox": 1}
      count_words(["dog", "dog"]) -> {"dog": 2}
      count_words(["ocd", "ant"]) -> {"ocd": 1, "ant": 1}
      count_words(["dog", "fox"]) -> {"dog": 1, "fox": 1}
      count_words(["cat", "cbi"]) -> {"cat": 1, "cbi": 1}
      count_words(["dog", "cat"]) -> {"dog": 1, "cat": 1}
      count_words(["dog", "eel"]) -> {"dog": 1, "eel": 1}
      count_words(["cat", "cat"]) -> {"cat": 2}
      count_words(["goose", "eel"]) -> {"goose": 1, "eel": 1}
      count_words(["goose", "dog"]) -> {"goose": 1, "dog": 1}
      count_words(["heron", "heron"]) -> {"heron": 2}
      count_words(["ed", "i", "ant"]) -> {"ed": 1, "i": 1, "ant": 1}
      count_words(["a", "eel", "cat"]) -> {"a": 1, "eel": 1, "cat": 1}
      count_words(["ca", "dog", "dog"]) -> {"ca": 1, "dog": 2}
      count_words(["fox", "fox", "dc"]) -> {"fox": 2, "dc": 1}
      count_words(["fox", "fox", "ant"]) -> {"fox": 2, "ant": 1}
      count_words(["bee", "fox", "ant"]) -> {"bee": 1, "fox": 1, "ant": 1}
      count_words(["cat", "Eel", "bee"]) -> {"cat": 1, "Eel": 1, "bee": 1}
      count_words(["bee", "bee", "dog"]) -> {"bee": 2, "dog": 1}
      count_words(["ant", "ant", "ant"]) -> {"ant": 3}
      count_words(["Dog", "bee", "dog"]) -> {"Dog": 1, "bee": 1, "dog": 1}
      count_words(["eel", "cat", "bee"]) -> {"eel": 1, "cat": 1, "bee": 1}
      count_words(["fox", "fox", "fox"]) -> {"fox": 3}
      count_words(["Bee", "bee", "ant"]) -> {"Bee": 1, "bee": 1, "ant": 1}
      count_words(["bee", "bee", "bee"]) -> {"bee": 3}
      count_words(["Cat", "bee", "bee"]) -> {"Cat": 1, "bee": 2}
      count_words(["eel", "cat", "cat"]) -> {"eel": 1, "cat": 2}
      count_words(["Cat", "Cat", "Cat"]) -> {"Cat": 3}
      count_words(["eel", "ant", "bee"]) -> {"eel": 1, "ant": 1, "bee": 1}
      count_words(["aoa", "bee", "bbu"]) -> {"aoa": 1, "bee": 1, "bbu": 1}
      count_words(["oye", "oye", "fox"]) -> {"oye": 2, "fox": 1}
      count_words(["eel", "eel", "dog"]) -> {"eel": 2, "dog": 1}
      count_words(["Ant", "cat", "Ant"]) -> {"Ant": 2, "cat": 1}
      count_words(["ant", "ant", "dog"]) -> {"ant": 2, "dog": 1}
      count_words(["fox", "eel", "eel"]) -> {"fox": 1, "eel": 2}
      count_words(["bee", "bee", "cat"]) -> {"bee": 2, "cat": 1}
      count_words(["i", "ant", "goose"]) -> {"i": 1, "ant": 1, "goose": 1}
  - id: count-words-3
    title: count_words, on larger inputs
    topic: count-words
    share: 1
    script: |
      count_words(["eel", "goose", "i"]) -> {"eel": 1, "goose": 1, "i": 1}
      count_words(["bee", "goose", "ant"]) -> {"bee": 1, "goose": 1, "ant": 1}
      count_words(["bee", "bee", "ioead"]) -> {"bee": 2, "ioead": 1}
      count_words(["goose", "ant", "ant"]) -> {"goose": 1, "ant": 2}
      count_words(["bee", "heron", "dog"]) -> {"bee": 1, "heron": 1, "dog": 1}
      count_words(["adza", "kayak", "cat"]) -> {"adza": 1, "kayak": 1, "cat": 1}
      count_words(["eel", "oudiau", "fox"]) -> {"eel": 1, "oudiau": 1, "fox": 1}
      count_words(["ant", "aai", "iuyddyz"]) -> {"ant": 1, "aai": 1, "iuyddyz": 1}
      count_words(["fox", "heron", "goose"]) -> {"fox": 1, "heron": 1, "goose": 1}
      count_words(["ibis", "ibis", "heron"]) -> {"ibis": 2, "heron": 1}
      count_words(["ant", "goose", "heron"]) -> {"ant": 1, "goose": 1, "heron": 1}
      count_words(["goose", "dog", "goose"]) -> {"goose": 2, "dog": 1}
      count_words(["c", "dog", "c", "c"]) -> {"c": 3, "dog": 1}
      count_words(["ao", "ao", "ao", "ao"]) -> {"ao": 4}
      count_words(["o", "o", "ant", "Heron"]) -> {"o": 2, "ant": 1, "Heron": 1}
      count_words(["au", "fox", "eel", "au"]) -> {"au": 2, "fox": 1, "eel": 1}
      count_words(["ubca", "ant", "u", "fox"]) -> {"ubca": 1, "ant": 1, "u": 1, "fox": 1}
      count_words(["eu", "eel", "eel", "eel"]) -> {"eu": 1, "eel": 3}
      count_words(["ant", "dog", "dog", "ant"]) -> {"ant": 2, "dog": 2}
      count_words(["dog", "dog", "bee", "bee"]) -> {"dog": 2, "bee": 2}
      count_words(["bee", "bee", "bee", "bee"]) -> {"bee": 4}
      count_words(["aia", "aia", "eel", "ant"]) -> {"aia": 2, "eel": 1, "ant": 1}
      count_words(["i", "cat", "cat", "heron"]) -> {"i": 1, "cat": 2, "heron": 1}
      count_words(["bee", "aub", "bee", "bee"]) -> {"bee": 3, "aub": 1}
      count_words(["ant", "ant", "dog", "dog"]) -> {"ant": 2, "dog": 2}
      count_words(["ant", "fox", "ant", "dog"]) -> {"ant": 2, "fox": 1, "dog": 1}
      count_words(["Fox", "Fox", "Fox", "cat"]) -> {"Fox": 3, "cat": 1}
      count_words(["dog", "ant", "cat", "fox"]) -> {"dog": 1, "ant": 1, "cat": 1, "fox": 1}
      count_words(["fox", "bee", "fox", "cat"]) -> {"fox": 2, "bee": 1, "cat": 1}
      count_words(["dog", "eel", "cat", "ibis"]) -> {"dog": 1, "eel": 1, "cat": 1, "ibis": 1}
      count_words(["bee", "bee", "bee", "ibis"]) -> {"bee": 3, "ibis": 1}
      count_words(["ea", "goose", "bee", "ant"]) -> {"ea": 1, "goose": 1, "bee": 1, "ant": 1}
      count_words(["oa", "Eel", "heron", "cat"]) -> {"oa": 1, "Eel": 1, "heron": 1, "cat": 1}
      count_words(["ant", "dog", "ibis", "eel"]) -> {"ant": 1, "dog": 1, "ibis": 1, "eel": 1}
      count_words(["ant", "ant", "dog", "goose"]) -> {"ant": 2, "dog": 1, "goose": 1}
      count_words(["fox", "fox", "goose", "cat"]) -> {"fox": 2, "goose": 1, "cat": 1}
      count_words(["fox", "fox", "heron", "dog"]) -> {"fox": 2, "heron": 1, "dog": 1}
      count_words(["heron", "eel", "bee", "eel"]) -> {"heron": 1, "eel": 2, "bee": 1}
      count_words(["goose", "ant", "ant", "cat"]) -> {"goose": 1, "ant": 2, "cat": 1}
      count_words(["level", "cat", "dog", "ant"]) -> {"level": 1, "cat": 1, "dog": 1, "ant": 1}
      count_words(["cat", "fox", "kayak", "iyd"]) -> {"cat": 1, "fox": 1, "kayak": 1, "iyd": 1}
      count_words(["ant", "dog", "kayak", "fox"]) -> {"ant": 1, "dog": 1, "kayak": 1, "fox": 1}
      count_words(["uyei", "uyei", "dog", "uyei"]) -> {"uyei": 3, "dog": 1}
      count_words(["dog", "goose", "dog", "ibis"]) -> {"dog": 2, "goose": 1, "ibis": 1}
      count_words(["goose", "fox", "caab", "ant"]) -> {"goose": 1, "fox": 1, "caab": 1, "ant": 1}
      count_words(["bee", "goose", "cat", "goose"]) -> {"bee": 1, "goose": 2, "cat": 1}
      count_words(["ibaa", "ibaa", "bee", "heron"]) -> {"ibaa": 2, "bee": 1, "heron": 1}
      count_words(["heron", "dog", "goose", "cat"]) -> {"heron": 1, "dog": 1, "goose": 1, "cat": 1}
      count_words(["heron", "eel", "heron", "cat"]) -> {"heron": 2, "eel": 1, "cat": 1}
      count_words(["fox", "eel", "ant", "uzidaucu"]) -> {"fox": 1, "eel": 1, "ant": 1, "uzidaucu": 1}
      count_words(["heron", "kayak", "cat", "goose"]) -> {"heron": 1, "kayak": 1, "cat": 1, "goose": 1}
  - id: count-words-4
    title: count_words, on the largest inputs
    topic: count-words
    share: 1
    script: |
      count_words(["heron", "cat", "heron", "heron"]) -> {"heron": 3, "cat": 1}
      count_words(["goose", "kayak", "cat", "kayak"]) -> {"goose": 1, "kayak": 2, "cat": 1}
      count_words(["fox", "eel", "ibis", "dog", "i"]) -> {"fox": 1, "eel": 1, "ibis": 1, "dog": 1, "i": 1}
      count_words(["Eel", "aa", "Eel", "bee", "ant"]) -> {"Eel": 2, "aa": 1, "bee": 1, "ant": 1}
      count_words(["eel", "ant", "bee", "ant", "ant"]) -> {"eel": 1, "ant": 3, "bee": 1}
      count_words(["eel", "dog", "eel", "eel", "dog"]) -> {"eel": 3, "dog": 2}
      count_words(["Dog", "fox", "cat", "fox", "fox"]) -> {"Dog": 1, "fox": 3, "cat": 1}
      count_words(["yo", "bee", "ant", "ant", "goose"]) -> {"yo": 1, "bee": 1, "ant": 2, "goose": 1}
      count_words(["aa", "yo", "ant", "ibis", "heron"]) -> {"aa": 1, "yo": 1, "ant": 1, "ibis": 1, "heron": 1}
      count_words(["dog", "dog", "dog", "bee", "heron"]) -> {"dog": 3, "bee": 1, "heron": 1}
      count_words(["heron", "heron", "ant", "i", "eel"]) -> {"heron": 2, "ant": 1, "i": 1, "eel": 1}
      count_words(["oaee", "oaee", "ant", "eel", "cat"]) -> {"oaee": 2, "ant": 1, "eel": 1, "cat": 1}
      count_words(["dog", "ant", "kayak", "dog", "ant"]) -> {"dog": 2, "ant": 2, "kayak": 1}
      count_words(["dog", "ibis", "d", "ooeabdb", "dog"]) -> {"dog": 2, "ibis": 1, "d": 1, "ooeabdb": 1}
      count_words(["bee", "fox", "bee", "goose", "abedo"]) -> {"bee": 2, "fox": 1, "goose": 1, "abedo": 1}
      count_words(["eel", "acdbb", "fox", "dog", "heron"]) -> {"eel": 1, "acdbb": 1, "fox": 1, "dog": 1, "heron": 1}
      count_words(["dog", "heron", "heron", "cat", "dog"]) -> {"dog": 2, "heron": 2, "cat": 1}
      count_words(["goose", "kayak", "cat", "dog", "dog"]) -> {"goose": 1, "kayak": 1, "cat": 1, "dog": 2}
      count_words(["fox", "fox", "aueadi", "heron", "fox"]) -> {"fox": 3, "aueadi": 1, "heron": 1}
      count_words(["eel", "cat", "yeubocc", "heron", "cat"]) -> {"eel": 1, "cat": 2, "yeubocc": 1, "heron": 1}
      count_words(["heron", "heron", "heron", "fox", "fox"]) -> {"heron": 3, "fox": 2}
      count_words(["heron", "heron", "heron", "fox", "cat"]) -> {"heron": 3, "fox": 1, "cat": 1}
      count_words(["bee", "ibis", "goose", "goose", "ibis"]) -> {"bee": 1, "ibis": 2, "goose": 2}
      count_words(["goose", "goose", "ibis", "azyau", "bee"]) -> {"goose": 2, "ibis": 1, "azyau": 1, "bee": 1}
      count_words(["heron", "ibis", "ibis", "heron", "ibis"]) -> {"heron": 2, "ibis": 3}
      count_words(["ibis", "heron", "bee", "heron", "heron"]) -> {"ibis": 1, "heron": 3, "bee": 1}
      count_words(["level", "fox", "eel", "uoidoozo", "fox"]) -> {"level": 1, "fox": 2, "eel": 1, "uoidoozo": 1}
      count_words(["goose", "ibis", "ibis", "yaayia", "yaayia"]) -> {"goose": 1, "ibis": 2, "yaayia": 2}
      count_words(["cat", "eua", "eua", "cat", "cat", "eua"]) -> {"cat": 3, "eua": 3}
      count_words(["eel", "eel", "fox", "bee", "eel", "fox"]) -> {"eel": 3, "fox": 2, "bee": 1}
      count_words(["ant", "ant", "level", "u", "ant", "ibis"]) -> {"ant": 3, "level": 1, "u": 1, "ibis": 1}
      count_words(["yco", "cat", "uae", "uae", "heron", "cat"]) -> {"yco": 1, "cat": 2, "uae": 2, "heron": 1}
      count_words(["ieabu", "ibis", "bee", "ad", "bee", "fox"]) -> {"ieabu": 1, "ibis": 1, "bee": 2, "ad": 1, "fox": 1}
      count_words(["fox", "fox", "goose", "fox", "cat", "bee"]) -> {"fox": 3, "goose": 1, "cat": 1, "bee": 1}
      count_words(["za", "za", "dog", "level", "dog", "heron"]) -> {"za": 2, "dog": 2, "level": 1, "heron": 1}
      count_words(["dog", "dog", "bee", "dog", "kayak", "uboc"]) -> {"dog": 3, "bee": 1, "kayak": 1, "uboc": 1}
      count_words(["goose", "yoya", "fox", "fox", "yoya", "uz"]) -> {"goose": 1, "yoya": 2, "fox": 2, "uz": 1}
      count_words(["eel", "cat", "cat", "eel", "goose", "heron"]) -> {"eel": 2, "cat": 2, "goose": 1, "heron": 1}
      count_words(["Heron", "bee", "bee", "bee", "kayak", "eel"]) -> {"Heron": 1, "bee": 3, "kayak": 1, "eel": 1}
      count_words(["goose", "goose", "bee", "cat", "ibis", "bee"]) -> {"goose": 2, "bee": 2, "cat": 1, "ibis": 1}
      count_words(["aac", "acoaoa", "cat", "aac", "goose", "eel"]) -> {"aac": 2, "acoaoa": 1, "cat": 1, "goose": 1, "eel": 1}
      count_words(["bee", "goose", "goose", "ibis", "bee", "fox"]) -> {"bee": 2, "goose": 2, "ibis": 1, "fox": 1}
      count_words(["goose", "fox", "goose", "d", "goose", "goose"]) -> {"goose": 4, "fox": 1, "d": 1}
      count_words(["heron", "heron", "ibis", "bee", "ibis", "ibis"]) -> {"heron": 2, "ibis": 3, "bee": 1}
      count_words(["level", "becoz", "level", "becoz", "cyo", "eel"]) -> {"level": 2, "becoz": 2, "cyo": 1, "eel": 1}
      count_words(["heron", "ibis", "eel", "goose", "ibis", "heron"]) -> {"heron": 2, "ibis": 2, "eel": 1, "goose": 1}
      count_words(["bebud", "eauazdb", "cat", "heron", "ibis", "fox"]) -> {"bebud": 1, "eauazdb": 1, "cat": 1, "heron": 1, "ibis": 1, "fox": 1}
      count_words(["ant", "oedyoze", "level", "dog", "ibis", "heron"]) -> {"ant": 1, "oedyoze": 1, "level": 1, "dog": 1, "ibis": 1, "heron": 1}
      count_words(["kayak", "kayak", "ant", "aiacui", "heron", "kayak"]) -> {"kayak": 3, "ant": 1, "aiacui": 1, "heron": 1}
      count_words(["Ibis", "za", "y", "bee", "Ibis", "bee", "ant"]) -> {"Ibis": 2, "za": 1, "y": 1, "bee": 2, "ant": 1}
      count_words(["ant", "ant", "bee", "bee", "ant", "bee", "heron"]) -> {"ant": 3, "bee": 3, "heron": 1}
      count_words(["uzc", "uzc", "ant", "goose", "goose", "ant", "cat"]) -> {"uzc": 2, "ant": 2, "goose": 2, "cat": 1}
      count_words(["kayak", "ibis", "ibis", "heron", "ant", "bee", "heron"]) -> {"kayak": 1, "ibis": 2, "heron": 2, "ant": 1, "bee": 1}
      count_words(["kayak", "dog", "dog", "kayak", "cat", "ouooyaed", "eel"]) -> {"kayak": 2, "dog": 2, "cat": 1, "ouooyaed": 1, "eel": 1}
      count_words(["level", "level", "bee", "zducue", "dog", "level", "level"]) -> {"level": 4, "bee": 1, "zducue": 1, "dog": 1}
      count_words(["goose", "goose", "goose", "goose", "Kayak", "heron", "fox"]) -> {"goose": 4, "Kayak": 1, "heron": 1, "fox": 1}
      count_words(["cybioc", "cybioc", "iuaauec", "fox", "eel", "eyacooo", "cybioc"]) -> {"cybioc": 3, "iuaauec": 1, "fox": 1, "eel": 1, "eyacooo": 1}
      count_words(["cat", "be", "cat", "ant", "bu", "aa", "kayak", "cat"]) -> {"cat": 3, "be": 1, "ant": 1, "bu": 1, "aa": 1, "kayak": 1}
      count_words(["bee", "goose", "yb", "bee", "goose", "fox", "dog", "Bee"]) -> {"bee": 2, "goose": 2, "yb": 1, "fox": 1, "dog": 1, "Bee": 1}
      count_words(["heron", "bzayiac", "fox", "ibis", "goose", "kayak", "cat", "level"]) -> {"heron": 1, "bzayiac": 1, "fox": 1, "ibis": 1, "goose": 1, "kayak": 1, "cat": 1, "level": 1}
      count_words(["yuuauiyi", "yuuauiyi", "bee", "yuuauiyi", "ac", "ant", "ibis", "aaeeado"]) -> {"yuuauiyi": 3, "bee": 1, "ac": 1, "ant": 1, "ibis": 1, "aaeeado": 1}
