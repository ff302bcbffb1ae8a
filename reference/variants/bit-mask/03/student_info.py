class StudentInfo:
    @staticmethod
    def display():
        print("*" * 60, f"* {'Pia Imaginary, 300000204, section D':<56} *", "*" * 60, sep="\n")
