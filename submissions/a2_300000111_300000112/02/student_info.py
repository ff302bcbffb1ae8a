class StudentInfo:
    @classmethod
    def display(cls):
        box = """************************************************************
* Kim Notreal 300000111                                    *
* Leo Invented 300000112                                   *
* section B                                                *
************************************************************"""
        print(box)
