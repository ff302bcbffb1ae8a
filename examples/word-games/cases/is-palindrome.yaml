# The solution's answers. Edit these freely: recording again keeps what you change.
format: 1
cases:
  - id: is-palindrome-1
    title: is_palindrome, on the smallest inputs
    topic: is-palindrome
    share: 1
    script: |
      is_palindrome("") -> True
      is_palindrome("A") -> True
      is_palindrome("b") -> True
      is_palindrome("a") -> True
      is_palindrome("E") -> True
      is_palindrome("1") -> True
      is_palindrome("Z") -> True
      is_palindrome("c") -> True
      is_palindrome("d") -> True
      is_palindrome(",") -> True
      is_palindrome("i") -> True
      is_palindrome("o") -> True
      is_palindrome("B") -> True
      is_palindrome("Bb") -> True
      is_palindrome("AA") -> True
      is_palindrome("bc") -> False
      is_palindrome("Ee") -> True
      is_palindrome(" b") -> False
  - id: is-palindrome-2
    title: is_palindrome, on small inputs
    topic: is-palindrome
    share: 1
    script: |
      is_palindrome("A ") -> False
      is_palindrome("ba") -> False
      is_palindrome("ce") -> False
      is_palindrome(" a") -> False
      is_palindrome(" E") -> False
      is_palindrome("aa") -> True
      is_palindrome("Ba") -> False
      is_palindrome("Z,") -> False
      is_palindrome("cA") -> False
      is_palindrome("oE") -> False
      is_palindrome("AE") -> False
      is_palindrome("e,") -> False
      is_palindrome("Ea") -> False
      is_palindrome("Bd") -> False
      is_palindrome("Aa") -> True
      is_palindrome("ab") -> False
      is_palindrome("bi") -> False
      is_palindrome("ZA") -> False
      is_palindrome("uA") -> False
      is_palindrome("bee") -> False
      is_palindrome("cat") -> False
      is_palindrome("ant") -> False
      is_palindrome("Cat") -> False
      is_palindrome("Ant") -> False
      is_palindrome("dog") -> False
      is_palindrome("Bee") -> False
      is_palindrome(",a,") -> True
      is_palindrome("Eel") -> False
      is_palindrome("eel") -> False
      is_palindrome("fox") -> False
      is_palindrome("EAa") -> False
      is_palindrome("cBb") -> False
      is_palindrome("Dog") -> False
  - id: is-palindrome-3
    title: is_palindrome, on larger inputs
    topic: is-palindrome
    share: 1
    script: |
      is_palindrome("iB ") -> False
      is_palindrome("cac") -> True
      is_palindrome("iAi") -> True
      is_palindrome(",cu") -> False
      is_palindrome("eEd") -> False
      is_palindrome("AZy") -> False
      is_palindrome("d,,d") -> True
      is_palindrome("ABbd") -> False
      is_palindrome("  A1") -> False
      is_palindrome("a bc") -> False
      is_palindrome("aoE1") -> False
      is_palindrome("buaB") -> False
      is_palindrome("c1cB") -> False
      is_palindrome("Ibis") -> False
      is_palindrome("aaba") -> False
      is_palindrome("c1bE") -> False
      is_palindrome("Ei o") -> False
      is_palindrome("zabz") -> False
      is_palindrome("eo z") -> False
      is_palindrome("aZaZa") -> True
      is_palindrome("Cat Z") -> False
      is_palindrome("Goose") -> False
      is_palindrome("uaobu") -> False
      is_palindrome("goose") -> False
      is_palindrome("ea a ") -> False
      is_palindrome("oidAb") -> False
      is_palindrome("a,aea") -> False
      is_palindrome("BEeEe") -> False
      is_palindrome("iaEAb") -> False
      is_palindrome("Level") -> True
      is_palindrome("level") -> True
      is_palindrome("kayak") -> True
      is_palindrome("Beabeb") -> False
      is_palindrome("Ababba") -> False
      is_palindrome("Ceaaec") -> True
      is_palindrome("bc1 o,") -> False
      is_palindrome("bybbyb") -> True
      is_palindrome("e aA1d") -> False
      is_palindrome("oEz1,i") -> False
      is_palindrome("E E E E") -> True
      is_palindrome("bee bee") -> False
      is_palindrome("cat Ant") -> False
  - id: is-palindrome-4
    title: is_palindrome, on the largest inputs
    topic: is-palindrome
    share: 1
    script: |
      is_palindrome("dog cat") -> False
      is_palindrome("Cat Ant") -> False
      is_palindrome("fox ant") -> False
      is_palindrome("eel EEL") -> False
      is_palindrome("bee cat") -> False
      is_palindrome("11aaa11") -> True
      is_palindrome("B ZaZ B") -> True
      is_palindrome("uBybaaa") -> False
      is_palindrome("yz1ici,") -> False
      is_palindrome("ciiaay1") -> False
      is_palindrome("Ebzabzbe") -> False
      is_palindrome("ddBabBdd") -> False
      is_palindrome("BbayyabB") -> True
      is_palindrome("a1A1bB E") -> False
      is_palindrome(" ddEaEdd ") -> True
      is_palindrome("Yz cac zy") -> True
      is_palindrome("yciuauicy") -> True
      is_palindrome("cabyaybac") -> True
      is_palindrome("Zbedzzdebz") -> True
      is_palindrome("Cat bee fox") -> False
      is_palindrome(" B,d a d,B ") -> True
      is_palindrome("goose ant Bee") -> False
      is_palindrome("heron Goose BB") -> False
      is_palindrome("ant ant ant ant") -> False
      is_palindrome("Ant Ant Ant Ant") -> False
      is_palindrome("bee bee bee bee") -> False
      is_palindrome("eel fox eel eel") -> False
      is_palindrome("ant ant Cat bee") -> False
      is_palindrome("dog Eel cat eel") -> False
      is_palindrome("cat Eel eEL ibis") -> False
      is_palindrome("eel goose Ant Fox") -> False
      is_palindrome("Eel cat  cZabu dog") -> False
      is_palindrome("ant Eel ant Eel Eel") -> False
      is_palindrome("eel eel eel eel eel") -> False
      is_palindrome("eel EEL eel EEL EEL") -> False
      is_palindrome("dog Ant Ant Ant dog") -> False
      is_palindrome("goose goose cat bee") -> False
      is_palindrome("goose Eel kayak Ibis") -> False
      is_palindrome("a goose fox a goose a") -> False
      is_palindrome("bee goose dog fox cat") -> False
      is_palindrome("eel eel EZ1 eel eel eel") -> False
      is_palindrome("Fox Fox Eel Fox Fox Fox") -> False
      is_palindrome("Bee Bee goose level bee") -> False
      is_palindrome("Dog heron bee Kayak level") -> False
      is_palindrome("bee goose dog bee bee goose") -> False
      is_palindrome("Kayak level  1 du fox  1 du") -> False
      is_palindrome("Cat Goose goose Cat Goose Goose") -> False
      is_palindrome("goose goose e goose goose goose") -> False
      is_palindrome("Eaad cat heron cat Eaad Eaad Eaad") -> False
      is_palindrome("Ibis bee Eel heron heron bee bee Ibis") -> False
