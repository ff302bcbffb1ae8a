import java.util.ArrayList;

public class LightsOut {
    public static ArrayList<Solution> solve(int width, int height) {
        long began = System.nanoTime();
        ArrayList<Solution> result = new ArrayList<>();
        SolutionQueue open = new ArrayListSolutionQueue();
        open.enqueue(new Solution(width, height));
        while (!open.isEmpty()) {
            // Never full: the last cell has at most one allowed value, so it goes through finish.
            Solution head = open.dequeue();
            boolean yes = head.stillPossible(true), no = head.stillPossible(false);
            if (yes && no) {
                for (boolean value : new boolean[] {true, false}) {
                    Solution branch = new Solution(head);
                    branch.setNext(value);
                    open.enqueue(branch);
                }
            } else if (yes || no) {
                head.setNext(yes);
                if (head.finish()) {
                    System.out.printf("Solution found in %d ms%n", (System.nanoTime() - began) / 1_000_000);
                    result.add(head);
                }
            }
        }
        return result;
    }

    public static void main(String[] args) {
        StudentInfo.display();
        int[] size = {3, 3};
        for (int i = 0; args.length == 2 && i < 2; i++) {
            try {
                int n = Integer.parseInt(args[i]);
                if (n < 1) throw new NumberFormatException();
                size[i] = n;
            } catch (NumberFormatException bad) {
                System.out.printf("Invalid %s, using default...%n", i == 0 ? "width" : "height");
            }
        }
        ArrayList<Solution> result = solve(size[0], size[1]);
        result.forEach(s -> System.out.printf("****%n%s%n", s));
        System.out.printf("In a board of %dx%d: %d solution%s.%n",
            size[0], size[1], result.size(), result.size() > 1 ? "s" : "");
    }
}
