class Stack:
    def __init__(self, capacity):
        if isinstance(capacity, Stack):
            self.capacity, self.values = capacity.capacity, list(capacity.values)
        else:
            self.capacity, self.values = capacity, []

    def push(self, value):
        if len(self.values) == self.capacity:
            return False
        self.values.append(value)
        return True

    def pop(self):
        return self.values.pop()

    def size(self):
        return len(self.values)

    def __eq__(self, other):
        return isinstance(other, Stack) and self.values == other.values

    def __str__(self):
        return str(self.values)
