import java.util.ArrayList;

/** Finds every way to turn a Lights Out board from all off to all on. */
public class LightsOut {
    private static final int DEFAULT_SIZE = 3;

    /** Searches breadth first: takes the oldest partial solution, and queues its extensions. */
    public static ArrayList<Solution> solve(int width, int height) {
        long start = System.currentTimeMillis();
        ArrayList<Solution> solutions = new ArrayList<Solution>();
        SolutionQueue partial = new ArrayListSolutionQueue();
        partial.enqueue(new Solution(width, height));
        while (!partial.isEmpty()) {
            Solution current = partial.dequeue();
            if (current.isReady()) {
                if (current.isSuccessful()) {
                    keep(current, solutions, start);
                }
            } else {
                if (current.stillPossible(true)) {
                    partial.enqueue(extended(current, true));
                }
                if (current.stillPossible(false)) {
                    partial.enqueue(extended(current, false));
                }
            }
        }
        return solutions;
    }

    /** A copy of the solution with one more cell specified. */
    private static Solution extended(Solution solution, boolean value) {
        Solution longer = new Solution(solution);
        longer.setNext(value);
        return longer;
    }

    private static void keep(Solution found, ArrayList<Solution> solutions, long start) {
        System.out.println("Solution found in " + (System.currentTimeMillis() - start) + " ms");
        solutions.add(found);
    }

    /** The argument as a size, or the default if it is not a positive whole number. */
    private static int size(String argument, String name) {
        int value;
        try {
            value = Integer.parseInt(argument);
        } catch (NumberFormatException notANumber) {
            value = 0;
        }
        if (value < 1) {
            System.out.println("Invalid " + name + ", using default...");
            return DEFAULT_SIZE;
        }
        return value;
    }

    public static void main(String[] args) {
        StudentInfo.display();
        int width = DEFAULT_SIZE;
        int height = DEFAULT_SIZE;
        if (args.length == 2) {
            width = size(args[0], "width");
            height = size(args[1], "height");
        }
        ArrayList<Solution> solutions = solve(width, height);
        for (Solution solution : solutions) {
            System.out.println("****");
            System.out.println(solution);
        }
        int count = solutions.size();
        String noun = count > 1 ? " solutions." : " solution.";
        System.out.println("In a board of " + width + "x" + height + ": " + count + noun);
    }
}
