import java.util.ArrayList;

/** A queue whose front is the first element of an ArrayList. */
public class ArrayListSolutionQueue implements SolutionQueue {
    private ArrayList<Solution> queue;

    public ArrayListSolutionQueue() {
        queue = new ArrayList<Solution>();
    }

    public boolean isEmpty() {
        return queue.isEmpty();
    }

    public void enqueue(Solution value) {
        queue.add(value);
    }

    public Solution dequeue() {
        return queue.remove(0);
    }
}
