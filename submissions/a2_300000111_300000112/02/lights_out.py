import sys
import time

import array_list_solution_queue
import solution
import student_info


def solve(width, height):
    myList = []
    myQueue = array_list_solution_queue.ArrayListSolutionQueue()
    myQueue.enqueue(solution.Solution(width, height))
    clock = time.time()
    while not myQueue.isEmpty():
        temp = myQueue.dequeue()
        if not temp.isReady():
            if temp.stillPossible(True):
                temp1 = solution.Solution(temp)
                temp1.setNext(True)
                myQueue.enqueue(temp1)
            if temp.stillPossible(False):
                temp2 = solution.Solution(temp)
                temp2.setNext(False)
                myQueue.enqueue(temp2)
        elif temp.isSuccessful():
            myList.append(temp)
            print("it took", int((time.time() - clock) * 1000), "ms to find a solution")
    return myList


if __name__ == "__main__":
    student_info.StudentInfo.display()
    a = 3
    b = 3
    if len(sys.argv) > 2 and sys.argv[1].isdigit() and sys.argv[2].isdigit():
        if int(sys.argv[1]) != 0 and int(sys.argv[2]) != 0:
            a = int(sys.argv[1])
            b = int(sys.argv[2])
    everything = solve(a, b)
    for i in range(len(everything)):
        print("****")
        print(everything[i].toString())
    print("for the " + str(a) + "x" + str(b) + " game we got " + str(len(everything)) + " solutions")
