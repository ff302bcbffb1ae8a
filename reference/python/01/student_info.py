class StudentInfo:
    """Says whose work this is."""

    @staticmethod
    def display() -> None:
        print("*" * 60)
        for line in ("Ada Sample, 300000001", "Ben Example, 300000002", "ITI 1121, section A, assignment 2"):
            print(f"* {line:56} *")
        print("*" * 60)
