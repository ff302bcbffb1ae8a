# The solution's answers. Edit these freely: recording again keeps what you change.
format: 1
cases:
  - id: main-1
    title: The program, on the smallest inputs
    topic: main
    share: 1
    script: |
      main() typing "stop\n" prints "0 of 0 are palindromes"

      main() typing "stop\n" prints "0 of 0 are palindromes"

      main() typing "stop\n" prints "0 of 0 are palindromes"

      main() typing "stop\n" prints "0 of 0 are palindromes"

      main() typing "stop\n" prints "0 of 0 are palindromes"

      main() typing "stop\n" prints "0 of 0 are palindromes"
  - id: main-2
    title: The program, on small inputs
    topic: main
    share: 1
    script: |
      main() typing "stop\n" prints "0 of 0 are palindromes"

      main() typing "dog\nstop\n" prints "0 of 1 are palindromes"

      main() typing "ant\nstop\n" prints "0 of 1 are palindromes"

      main() typing "ant\nstop\n" prints "0 of 1 are palindromes"

      main() typing "ant\nstop\n" prints "0 of 1 are palindromes"

      main() typing "bee ibis otter\nstop\n" prints "0 of 1 are palindromes"

      main() typing "otter bee otter\nstop\n" prints "0 of 1 are palindromes"

      main() typing "bee kayak otter\nstop\n" prints "0 of 1 are palindromes"

      main() typing "Bee\nstop\n" prints "0 of 1 are palindromes"

      main() typing "ant\nstop\n" prints "0 of 1 are palindromes"

      main() typing "cat goose otter\nstop\n" prints "0 of 1 are palindromes"

      main() typing "level dog heron\nstop\n" prints "0 of 1 are palindromes"
  - id: main-3
    title: The program, on larger inputs
    topic: main
    share: 1
    script: |
      main() typing "Ant\nstop\n" prints "0 of 1 are palindromes"

      main() typing "cat kayak level\ngoose eel dog\nstop\n" prints "0 of 2 are palindromes"

      main() typing "Cat\nCat\nstop\n" prints "0 of 2 are palindromes"

      main() typing "Cat\ncat\nstop\n" prints "0 of 2 are palindromes"

      main() typing "eel kayak otter\nEel\nstop\n" prints "0 of 2 are palindromes"

      main() typing "fox ibis fox\nibis\nstop\n" prints "0 of 2 are palindromes"

      main() typing "goose fox eel\nant heron dog\nstop\n" prints "0 of 2 are palindromes"

      main() typing "cat\nAnt\nstop\n" prints "0 of 2 are palindromes"

      main() typing "bee\nant\nstop\n" prints "0 of 2 are palindromes"

      main() typing "ant\nant\nstop\n" prints "0 of 2 are palindromes"

      main() typing "bee\ncat\nstop\n" prints "0 of 2 are palindromes"

      main() typing "Dog\nlevel kayak fox\nstop\n" prints "0 of 2 are palindromes"

      main() typing "dog otter goose\ncat\nstop\n" prints "0 of 2 are palindromes"

      main() typing "dog\nbee\nfox kayak otter\nstop\n" prints "0 of 3 are palindromes"
  - id: main-4
    title: The program, on the largest inputs
    topic: main
    share: 1
    script: |
      main() typing "fox bee cat\nfox\nheron level dog\nstop\n" prints "0 of 3 are palindromes"

      main() typing "ibis heron goose\ngoose\ngoose goose bee\nstop\n" prints "0 of 3 are palindromes"

      main() typing "dog\nbee\nAnt\nstop\n" prints "0 of 3 are palindromes"

      main() typing "ibis dog goose\nibis kayak otter\ndog heron fox\nstop\n" prints "0 of 3 are palindromes"

      main() typing "bee\ndog\ndog\nstop\n" prints "0 of 3 are palindromes"

      main() typing "goose dog goose\ncat\nbee\nstop\n" prints "0 of 3 are palindromes"

      main() typing "Dog\ncat bee ibis\nibis\nstop\n" prints "0 of 3 are palindromes"

      main() typing "eel dog level\ndog\nAnt\nstop\n" prints "0 of 3 are palindromes"

      main() typing "dog\ndog\notter bee otter\nstop\n" prints "0 of 3 are palindromes"

      main() typing "bee\ncat\ncat\nant\nstop\n" prints "0 of 4 are palindromes"

      main() typing "ant\nant\nAnt\nant\nstop\n" prints "0 of 4 are palindromes"

      main() typing "dog\ndog\ndog\ncat\nstop\n" prints "0 of 4 are palindromes"

      main() typing "ant\ndog\nlevel fox heron\ncat\nstop\n" prints "0 of 4 are palindromes"

      main() typing "bee\nBee\nCat\ndog\nstop\n" prints "0 of 4 are palindromes"

      main() typing "dog level ant\nbee\ngoose level kayak\nCat\nstop\n" prints "0 of 4 are palindromes"

      main() typing "cat\nant\notter cat fox\nBee\nant\nstop\n" prints "0 of 5 are palindromes"

      main() typing "goose heron level\ncat\nheron\ncat\nheron level ant\nstop\n" prints "0 of 5 are palindromes"

      main() typing "dog goose bee\nant\ndog\neel ibis fox\nlevel level ibis\nstop\n" prints "0 of 5 are palindromes"
