MEMBERS = {"Iris Pretend": 300000109, "Jon Dummy": 300000110}


class StudentInfo:
    @staticmethod
    def display():
        print("*" * 60)
        for name, number in MEMBERS.items():
            print("*" + f"{name} ({number}), section D".center(58) + "*")
        print("*" * 60)
