import java.util.ArrayList;

/** Lists all the solutions of Lights Out. */
public class LightsOut {

    private static final int DEFAULT_SIZE = 3;

    /** Breadth-first search over the partial solutions. */
    public static ArrayList<Solution> solve(int width, int height) {
        long startTime = System.currentTimeMillis();
        ArrayList<Solution> solutions = new ArrayList<Solution>();
        SolutionQueue partialSolutions = new ArrayListSolutionQueue();
        partialSolutions.enqueue(new Solution(width, height));

        while (!partialSolutions.isEmpty()) {
            Solution current = partialSolutions.dequeue();
            if (current.isReady()) {
                if (current.isSuccessful()) {
                    record(current, solutions, startTime);
                }
            } else {
                partialSolutions.enqueue(extend(current, true));
                partialSolutions.enqueue(extend(current, false));
            }
        }
        return solutions;
    }

    private static Solution extend(Solution start, boolean value) {
        Solution longer = new Solution(start);
        longer.setNext(value);
        return longer;
    }

    private static void record(Solution winner, ArrayList<Solution> solutions, long startTime) {
        solutions.add(winner);
        System.out.println("Got a winning board after " + (System.currentTimeMillis() - startTime) + " milliseconds");
    }

    private static int readSize(String argument, String name) {
        int size;
        try {
            size = Integer.parseInt(argument);
        } catch (NumberFormatException e) {
            size = 0;
        }
        if (size < 1) {
            System.out.println("That " + name + " is not usable, falling back on the default.");
            return DEFAULT_SIZE;
        }
        return size;
    }

    public static void main(String[] args) {
        StudentInfo.display();

        int width = DEFAULT_SIZE;
        int height = DEFAULT_SIZE;
        if (args.length == 2) {
            width = readSize(args[0], "width");
            height = readSize(args[1], "height");
        }

        ArrayList<Solution> solutions = solve(width, height);
        for (Solution solution : solutions) {
            System.out.println("****");
            System.out.println(solution);
        }
        String noun = solutions.size() == 1 ? " way" : " ways";
        System.out.println("A " + width + "x" + height + " grid can be won in " + solutions.size() + noun + ".");
    }
}
