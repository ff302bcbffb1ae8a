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
      is_palindrome("B") -> True
      is_palindrome("e") -> True
      is_palindrome("i") -> True
      is_palindrome("c") -> True
      is_palindrome("o") -> True
      is_palindrome("Bb") -> True
      is_palindrome("AA") -> True
      is_palindrome("bb") -> True
      is_palindrome("Za") -> False
      is_palindrome("Ee") -> True
      is_palindrome("bc") -> False
      is_palindrome("Ba") -> False
  - id: is-palindrome-2
    title: is_palindrome, on small inputs
    topic: is-palindrome
    share: 1
    script: |
      is_palindrome(",1") -> False
      is_palindrome("A ") -> False
      is_palindrome("ba") -> False
      is_palindrome("ce") -> False
      is_palindrome(" a") -> False
      is_palindrome(" E") -> False
      is_palindrome("EE") -> True
      is_palindrome("aa") -> True
      is_palindrome("oA") -> False
      is_palindrome("dA") -> False
      is_palindrome(",,") -> True
      is_palindrome("Ab") -> False
      is_palindrome("Aa") -> True
      is_palindrome("zz") -> True
      is_palindrome("BZ") -> False
      is_palindrome("cc") -> True
      is_palindrome("uA") -> False
      is_palindrome("bee") -> False
      is_palindrome("ant") -> False
      is_palindrome("Cat") -> False
      is_palindrome("cat") -> False
      is_palindrome("Ant") -> False
      is_palindrome("Bee") -> False
      is_palindrome("dog") -> False
      is_palindrome("Dog") -> False
      is_palindrome(",a,") -> True
      is_palindrome("bab") -> True
      is_palindrome("Eel") -> False
      is_palindrome(",Ze") -> False
      is_palindrome("fox") -> False
      is_palindrome("eel") -> False
  - id: is-palindrome-3
    title: is_palindrome, on larger inputs
    topic: is-palindrome
    share: 1
    script: |
      is_palindrome("dEa") -> False
      is_palindrome("iB ") -> False
      is_palindrome("cac") -> True
      is_palindrome("eEd") -> False
      is_palindrome("iiz") -> False
      is_palindrome("uae") -> False
      is_palindrome("AZy") -> False
      is_palindrome("Babb") -> False
      is_palindrome("Bbbb") -> True
      is_palindrome("ABbd") -> False
      is_palindrome("1AdE") -> False
      is_palindrome("1bb1") -> True
      is_palindrome("aoEb") -> False
      is_palindrome("aoE1") -> False
      is_palindrome("ibis") -> False
      is_palindrome("cBua") -> False
      is_palindrome("c1cB") -> False
      is_palindrome("Ibis") -> False
      is_palindrome("Bi A") -> False
      is_palindrome("E1ud") -> False
      is_palindrome("Ei o") -> False
      is_palindrome("AaaaA") -> True
      is_palindrome("Cat Z") -> False
      is_palindrome("heron") -> False
      is_palindrome("goose") -> False
      is_palindrome("uouu ") -> False
      is_palindrome("dcdE,") -> False
      is_palindrome("oidAb") -> False
      is_palindrome("Level") -> True
      is_palindrome("kayak") -> True
      is_palindrome("Beabeb") -> False
      is_palindrome("Ddabdd") -> False
      is_palindrome("ZoaaoZ") -> True
      is_palindrome("iBa,Zo") -> False
      is_palindrome("bc1 o,") -> False
      is_palindrome("bybbyb") -> True
      is_palindrome("EoZZoE") -> True
      is_palindrome("ant Eel") -> False
      is_palindrome("dog cat") -> False
      is_palindrome("eel eel") -> False
      is_palindrome("Ant Dog") -> False
      is_palindrome("Bee Bee") -> False
  - id: is-palindrome-4
    title: is_palindrome, on the largest inputs
    topic: is-palindrome
    share: 1
    script: |
      is_palindrome("eel dog") -> False
      is_palindrome("eel EEL") -> False
      is_palindrome("dog Ant") -> False
      is_palindrome("bee dog") -> False
      is_palindrome("11aaa11") -> True
      is_palindrome(" o a o ") -> True
      is_palindrome("abAeAzA") -> False
      is_palindrome(" Biooc1") -> False
      is_palindrome("yz1ici,") -> False
      is_palindrome("zo1bczu") -> False
      is_palindrome("Aciiaay") -> False
      is_palindrome("uZoEz1,") -> False
      is_palindrome("Bazabzab") -> False
      is_palindrome("o dabd o") -> False
      is_palindrome("Dcaeeacd") -> True
      is_palindrome("aB,ab,Ba") -> False
      is_palindrome("Abiiziya") -> False
      is_palindrome("a1A1bB E") -> False
      is_palindrome("Cat 1 ab,") -> False
      is_palindrome("Yz cac zy") -> True
      is_palindrome("Zuaebbeauz") -> True
      is_palindrome("BzayabyazB") -> False
      is_palindrome("Ant bee fox") -> False
      is_palindrome("a goose fox") -> False
      is_palindrome("cat Eel Bee") -> False
      is_palindrome("eel eel EZ1") -> False
      is_palindrome("ant bee ant") -> False
      is_palindrome("yciuaaauicy") -> True
      is_palindrome(" B,d a d,B ") -> True
      is_palindrome("Bdc1yay1cdB") -> True
      is_palindrome("goose ant Bee") -> False
      is_palindrome("Eel Goose ant") -> False
      is_palindrome("a goose Goose") -> False
      is_palindrome("cat fox goose") -> False
      is_palindrome("Bee fox goose") -> False
      is_palindrome("heron Goose BB") -> False
      is_palindrome("ant ant Cat bee") -> False
      is_palindrome("bee Fox bee Cat") -> False
      is_palindrome("goose aca, goose") -> False
      is_palindrome("heron heron heron") -> False
      is_palindrome("Cat Cat kayak bee") -> False
      is_palindrome("bee goose EA oaai") -> False
      is_palindrome("heron Ant fox ibis") -> False
      is_palindrome("Eel cat  cZabu dog") -> False
      is_palindrome("heron bee Goose eel") -> False
      is_palindrome("goose Eel kayak Ibis") -> False
      is_palindrome("Cat dog fox FOX aBau") -> False
      is_palindrome("bee goose dog fox cat") -> False
      is_palindrome("Ibis bee Eel heron heron") -> False
