import java.util.ArrayList;

public class ArrayListSolutionQueue implements SolutionQueue {
    private final ArrayList<Solution> queue;

    public ArrayListSolutionQueue() { queue = new ArrayList<>(); }

    @Override public void enqueue(Solution last) { queue.add(last); }

    @Override public Solution dequeue() { return queue.remove(0); }

    @Override public boolean isEmpty() { return queue.size() == 0; }
}
