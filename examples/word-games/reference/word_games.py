def is_palindrome(word: str) -> bool:
    """Does the word read the same backwards? Capitals do not count."""
    letters = word.lower()
    return letters == letters[::-1]


def count_words(words: list[str]) -> dict[str, int]:
    """How often each word comes."""
    counts = {}
    for word in words:
        counts[word] = counts.get(word, 0) + 1
    return counts


def longest(words: list[str], how_many: int) -> list[str]:
    """The longest words, longest first. Of two that are as long, the earlier comes first. Use no built-in sort."""
    left = list(words)
    chosen = []
    while left and len(chosen) < how_many:
        best = left[0]
        for word in left:
            if len(word) > len(best):
                best = word
        left.remove(best)
        chosen.append(best)
    return chosen


def main():
    """Reads one word on each line, up to the word stop. Then prints, for example: 2 of 5 are palindromes"""
    words = 0
    palindromes = 0
    word = input("Word: ")
    while word != "stop":
        words += 1
        if is_palindrome(word):
            palindromes += 1
        word = input("Word: ")
    print(palindromes, "of", words, "are palindromes")


if __name__ == "__main__":
    main()
