class Solution:
    def __init__(self, width, height=None):
        if isinstance(width, Solution):
            self.width, self.height, self.count, self.bits = width._state()
        else:
            self.width, self.height, self.count, self.bits = width, height, 0, 0

    def _state(self):
        return self.width, self.height, self.count, self.bits

    def _lit(self, k):
        mask = 1 << k
        reach = mask | mask << self.width | mask >> self.width
        if k % self.width:
            reach |= mask >> 1
        if (k + 1) % self.width:
            reach |= mask << 1
        return bin(self.bits & reach).count("1") % 2 == 1

    def set_next(self, value):
        if self.is_ready():
            print("The solution is already complete; value ignored.")
            return
        self.bits |= bool(value) << self.count
        self.count += 1

    def is_ready(self):
        return self.count == self.width * self.height

    def is_successful(self):
        return self.is_ready() and all(map(self._lit, reversed(range(self.count))))

    def still_possible(self, value):
        """The next cell is the last one that can switch the light above it."""
        above = self.count - self.width
        return not self.is_ready() and (above < 0 or self._lit(above) != value)

    def finish(self):
        while not self.is_ready():
            self.set_next(self.still_possible(True))
        return self.is_successful()

    def __eq__(self, other):
        return isinstance(other, Solution) and self._state() == other._state()

    def __str__(self):
        words = ["true" if self.bits >> k & 1 else "false" for k in range(self.width * self.height)]
        rows = (",".join(words[k : k + self.width]) for k in range(0, len(words), self.width))
        return "[[" + "],\n[".join(rows) + "]]"
