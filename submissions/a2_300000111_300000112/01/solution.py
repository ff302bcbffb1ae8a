class Solution:
    def __init__(self, *args):
        if len(args) == 2:
            self.wide = args[0]
            self.tall = args[1]
            self.atRow = 0
            self.atCol = 0
            self.myGrid = []
            for _r in range(self.tall):
                self.myGrid.append([False] * self.wide)
        else:
            # copy everything from the other one
            self.wide = args[0].wide
            self.tall = args[0].tall
            self.atRow = args[0].atRow
            self.atCol = args[0].atCol
            self.myGrid = args[0].myGrid[:]

    def setNext(self, nextValue):
        if self.atRow >= self.tall:
            print("cant add, its already full")
        else:
            self.myGrid[self.atRow][self.atCol] = nextValue
            if self.atCol + 1 < self.wide:
                self.atCol = self.atCol + 1
            else:
                self.atRow = self.atRow + 1
                self.atCol = 0

    def isReady(self):
        return self.atRow >= self.tall

    def timesHit(self, r, c):
        hits = 0
        for r2 in range(max(r - 1, 0), min(r + 2, self.tall)):
            for c2 in range(max(c - 1, 0), min(c + 2, self.wide)):
                # no diagonals
                if (r2 == r or c2 == c) and self.myGrid[r2][c2]:
                    hits = hits + 1
        return hits

    def isSuccessful(self):
        stillOff = 0
        for r in range(self.tall):
            for c in range(self.wide):
                if self.timesHit(r, c) in [0, 2, 4]:
                    stillOff = stillOff + 1
        return stillOff == 0 and self.isReady()

    def equals(self, other):
        if type(other) is not Solution:
            return False
        elif self.atRow != other.atRow or self.atCol != other.atCol:
            return False
        else:
            return self.myGrid == other.myGrid

    def toString(self):
        answer = "["
        for r in range(self.tall):
            answer += "["
            for box in self.myGrid[r]:
                if box:
                    answer += "true,"
                else:
                    answer += "false,"
            answer = answer[:-1] + "],\n"
        return answer[:-2] + "]"
