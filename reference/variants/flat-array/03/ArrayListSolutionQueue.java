import java.util.ArrayList;

public class ArrayListSolutionQueue implements SolutionQueue {
    private final ArrayList<Solution> queue = new ArrayList<>();

    public boolean isEmpty() { return queue.isEmpty(); }

    public void enqueue(Solution s) { queue.add(s); }

    public Solution dequeue() { return queue.remove(0); }
}
