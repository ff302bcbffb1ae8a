# The solution's answers. Edit these freely: recording again keeps what you change.
format: 1
cases:
  - id: main-1
    title: The program, on the smallest inputs
    topic: main
    share: 1
    script: |
      main() typing "stop\n" prints "0 of 0 are palindromes"

      main() typing "Level\nstop\n" prints "1 of 1 are palindromes"

      main() typing "eel\nstop\n" prints "0 of 1 are palindromes"

      main() typing "ant\nstop\n" prints "0 of 1 are palindromes"

      main() typing "Kayak\nstop\n" prints "1 of 1 are palindromes"
  - id: main-2
    title: The program, on small inputs
    topic: main
    share: 1
    script: |
      main() typing "level\nstop\n" prints "1 of 1 are palindromes"

      main() typing "ibis\nstop\n" prints "0 of 1 are palindromes"

      main() typing "Otter\nstop\n" prints "0 of 1 are palindromes"

      main() typing "fox\nstop\n" prints "0 of 1 are palindromes"

      main() typing "kayak\nstop\n" prints "1 of 1 are palindromes"

      main() typing "Ibis\nibis\nstop\n" prints "0 of 2 are palindromes"

      main() typing "dog\nibis\nstop\n" prints "0 of 2 are palindromes"

      main() typing "Goose\ndog\nstop\n" prints "0 of 2 are palindromes"

      main() typing "Kayak\nKayak\nstop\n" prints "2 of 2 are palindromes"
  - id: main-3
    title: The program, on larger inputs
    topic: main
    share: 1
    script: |
      main() typing "ant\nlevel\nstop\n" prints "1 of 2 are palindromes"

      main() typing "Goose\nfox\nstop\n" prints "0 of 2 are palindromes"

      main() typing "Dog\ndog\nstop\n" prints "0 of 2 are palindromes"

      main() typing "kayak\nheron\nstop\n" prints "1 of 2 are palindromes"

      main() typing "level\ncat\nstop\n" prints "1 of 2 are palindromes"

      main() typing "heron\nheron\nstop\n" prints "0 of 2 are palindromes"

      main() typing "Goose\ncat\nstop\n" prints "0 of 2 are palindromes"

      main() typing "ant\ncat\nant\nstop\n" prints "0 of 3 are palindromes"

      main() typing "Kayak\nKayak\nlevel\nstop\n" prints "3 of 3 are palindromes"

      main() typing "Kayak\nKayak\ngoose\nstop\n" prints "2 of 3 are palindromes"

      main() typing "dog\nFox\nDog\nstop\n" prints "0 of 3 are palindromes"

      main() typing "dog\nheron\neel\nstop\n" prints "0 of 3 are palindromes"

      main() typing "otter\nKayak\nbee\nstop\n" prints "1 of 3 are palindromes"
  - id: main-4
    title: The program, on the largest inputs
    topic: main
    share: 1
    script: |
      main() typing "eel\nibis\nfox\nstop\n" prints "0 of 3 are palindromes"

      main() typing "goose\nant\nKayak\nstop\n" prints "1 of 3 are palindromes"

      main() typing "Otter\nEel\nEel\nstop\n" prints "0 of 3 are palindromes"

      main() typing "eel\ngoose\nEel\nstop\n" prints "0 of 3 are palindromes"

      main() typing "level\ncat\nIbis\nstop\n" prints "1 of 3 are palindromes"

      main() typing "Otter\nCat\notter\nstop\n" prints "0 of 3 are palindromes"

      main() typing "Ant\nAnt\nIbis\nAnt\nstop\n" prints "0 of 4 are palindromes"

      main() typing "fox\nant\nant\nKayak\nstop\n" prints "1 of 4 are palindromes"

      main() typing "eel\neel\neel\neel\nstop\n" prints "0 of 4 are palindromes"

      main() typing "otter\nibis\nibis\nbee\nstop\n" prints "0 of 4 are palindromes"

      main() typing "Kayak\nbee\nbee\nAnt\nstop\n" prints "1 of 4 are palindromes"

      main() typing "dog\nant\nant\ndog\nant\nstop\n" prints "0 of 5 are palindromes"

      main() typing "Heron\nHeron\nant\nOtter\nOtter\nstop\n" prints "0 of 5 are palindromes"

      main() typing "Otter\nOtter\nIbis\nibis\nOtter\nstop\n" prints "0 of 5 are palindromes"
