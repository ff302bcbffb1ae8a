import java.util.ArrayList;

public class LightsOut {
    public static ArrayList<Solution> solve(int width, int height) {
        ArrayList<Solution> wins = new ArrayList<>();
        SolutionQueue pending = new ArrayListSolutionQueue();
        long t = System.currentTimeMillis();
        for (pending.enqueue(new Solution(width, height)); !pending.isEmpty(); ) {
            Solution game = pending.dequeue();
            if (!game.isReady() && game.stillPossible(false) != game.stillPossible(true)) game.finish();
            if (game.isSuccessful()) {
                System.out.println("Solution found in " + (System.currentTimeMillis() - t) + " ms");
                wins.add(game);
            }
            for (int press = 0; press < 2 && !game.isReady(); press++) {
                Solution next = new Solution(game);
                next.setNext(press == 1);
                pending.enqueue(next);
            }
        }
        return wins;
    }

    private static int positive(String[] args, int index, String label) {
        if (index >= args.length) return 3;
        try {
            int value = Integer.parseInt(args[index]);
            if (value > 0) return value;
        } catch (NumberFormatException e) {
            // reported below, like a size that is too small
        }
        System.out.println("Invalid " + label + ", using default...");
        return 3;
    }

    public static void main(String[] args) {
        StudentInfo.display();
        if (args.length != 2) args = new String[0];
        int w = positive(args, 0, "width"), h = positive(args, 1, "height");
        ArrayList<Solution> wins = solve(w, h);
        for (Solution win : wins) {
            System.out.println("****");
            System.out.println(win);
        }
        String total = wins.size() == 1 ? "1 solution." : wins.size() + " solutions.";
        System.out.println("In a board of " + w + "x" + h + ": " + total);
    }
}
