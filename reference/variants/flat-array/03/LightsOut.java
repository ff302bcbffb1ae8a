import java.util.ArrayList;

public class LightsOut {
    public static ArrayList<Solution> solve(int width, int height) {
        long start = System.currentTimeMillis();
        ArrayList<Solution> found = new ArrayList<>();
        SolutionQueue waiting = new ArrayListSolutionQueue();
        waiting.enqueue(new Solution(width, height));
        while (!waiting.isEmpty()) {
            Solution s = waiting.dequeue();
            if (!s.isReady() && s.stillPossible(true) && s.stillPossible(false)) {
                Solution twin = new Solution(s);
                s.setNext(true);
                twin.setNext(false);
                waiting.enqueue(s);
                waiting.enqueue(twin);
            } else if (s.isReady() ? s.isSuccessful() : s.finish()) {
                found.add(s);
                System.out.println("Solution found in " + (System.currentTimeMillis() - start) + " ms");
            }
        }
        return found;
    }

    private static int size(String text, String name) {
        if (text.matches("0*[1-9]\\d{0,8}")) return Integer.parseInt(text);
        System.out.println("Invalid " + name + ", using default...");
        return 3;
    }

    public static void main(String[] args) {
        StudentInfo.display();
        int width = args.length == 2 ? size(args[0], "width") : 3;
        int height = args.length == 2 ? size(args[1], "height") : 3;
        ArrayList<Solution> found = solve(width, height);
        for (Solution s : found) System.out.println("****\n" + s);
        int n = found.size();
        System.out.println("In a board of " + width + "x" + height + ": " + n + (n > 1 ? " solutions." : " solution."));
    }
}
