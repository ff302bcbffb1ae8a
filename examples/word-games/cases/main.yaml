# The solution's answers. Edit these freely: recording again keeps what you change.
format: 1
cases:
  - id: main-1
    title: The program, on the smallest inputs
    topic: main
    share: 1
    script: |
      main() typing "stop\n" prints "0 of 0 are palindromes"

      main() typing "level Otter\nstop\n" prints "0 of 1 are palindromes"

      main() typing "Level fox\nstop\n" prints "0 of 1 are palindromes"

      main() typing "cat Otter\nstop\n" prints "0 of 1 are palindromes"

      main() typing "dog ant\nstop\n" prints "0 of 1 are palindromes"
  - id: main-2
    title: The program, on small inputs
    topic: main
    share: 1
    script: |
      main() typing "bee eel\nstop\n" prints "0 of 1 are palindromes"

      main() typing "Cat\nstop\n" prints "0 of 1 are palindromes"

      main() typing "dog fox\nstop\n" prints "0 of 1 are palindromes"

      main() typing "cat\nstop\n" prints "0 of 1 are palindromes"

      main() typing "dog\nstop\n" prints "0 of 1 are palindromes"

      main() typing "dog otter\nstop\n" prints "0 of 1 are palindromes"

      main() typing "Otter\nstop\n" prints "0 of 1 are palindromes"

      main() typing "kayak\nstop\n" prints "1 of 1 are palindromes"

      main() typing "kayak\nkayak\nstop\n" prints "2 of 2 are palindromes"

      main() typing "level ibis\nDog\nstop\n" prints "0 of 2 are palindromes"
  - id: main-3
    title: The program, on larger inputs
    topic: main
    share: 1
    script: |
      main() typing "cat\nCat\nstop\n" prints "0 of 2 are palindromes"

      main() typing "level\nant\nstop\n" prints "1 of 2 are palindromes"

      main() typing "otter kayak\nLevel\nstop\n" prints "1 of 2 are palindromes"

      main() typing "bee\nFox\nstop\n" prints "0 of 2 are palindromes"

      main() typing "bee\nfox\nstop\n" prints "0 of 2 are palindromes"

      main() typing "ant\nibis goose\nstop\n" prints "0 of 2 are palindromes"

      main() typing "goose\nGoose\nstop\n" prints "0 of 2 are palindromes"

      main() typing "goose\ngoose ant\nstop\n" prints "0 of 2 are palindromes"

      main() typing "kayak\ndog\nstop\n" prints "1 of 2 are palindromes"

      main() typing "eel kayak\nkayak\nKayak\nstop\n" prints "2 of 3 are palindromes"

      main() typing "otter\nheron\nfox\nstop\n" prints "0 of 3 are palindromes"

      main() typing "fox cat\ndog\nCat\nstop\n" prints "0 of 3 are palindromes"

      main() typing "heron\nHeron\nFox\nstop\n" prints "0 of 3 are palindromes"
  - id: main-4
    title: The program, on the largest inputs
    topic: main
    share: 1
    script: |
      main() typing "cat\nbee\ncat\nstop\n" prints "0 of 3 are palindromes"

      main() typing "Cat\nOtter\nBee\nstop\n" prints "0 of 3 are palindromes"

      main() typing "bee Otter\nibis\nIbis\nstop\n" prints "0 of 3 are palindromes"

      main() typing "level Cat\ndog\nBee\nstop\n" prints "0 of 3 are palindromes"

      main() typing "dog\notter\ncat\nstop\n" prints "0 of 3 are palindromes"

      main() typing "bee\neel\nOtter\nstop\n" prints "0 of 3 are palindromes"

      main() typing "Level\nlevel eel\nLevel Eel\neel\nstop\n" prints "1 of 4 are palindromes"

      main() typing "Goose\nfox\nfox dog\nGoose\nstop\n" prints "0 of 4 are palindromes"

      main() typing "Kayak\nBee\nBee\nKayak\nstop\n" prints "2 of 4 are palindromes"

      main() typing "ibis\nibis\ngoose\nBee fox\nstop\n" prints "0 of 4 are palindromes"

      main() typing "goose\nheron\nheron\ngoose\nstop\n" prints "0 of 4 are palindromes"

      main() typing "kayak\nkayak\nLevel ibis\nkayak\nstop\n" prints "3 of 4 are palindromes"

      main() typing "cat\nant\neel\ncat\ncat\nstop\n" prints "0 of 5 are palindromes"

      main() typing "kayak ibis\ncat\nKayak\nkayak cat\nCat\nstop\n" prints "1 of 5 are palindromes"

      main() typing "Fox dog\nFox\nLevel\nIbis\nFox\nstop\n" prints "1 of 5 are palindromes"
