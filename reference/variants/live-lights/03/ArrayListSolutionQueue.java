import java.util.ArrayList;

public class ArrayListSolutionQueue implements SolutionQueue {
    private final ArrayList<Solution> queue = new ArrayList<>();
    private int head;

    public void enqueue(Solution s) { queue.add(s); }

    public Solution dequeue() { return queue.set(head++, null); }

    public boolean isEmpty() { return head >= queue.size(); }
}
