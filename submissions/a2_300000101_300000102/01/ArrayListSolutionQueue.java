import java.util.ArrayList;

/** First in, first out. The front of the queue is index 0. */
public class ArrayListSolutionQueue implements SolutionQueue {

    private ArrayList<Solution> queue;

    public ArrayListSolutionQueue() {
        queue = new ArrayList<Solution>();
    }

    /** Adds a solution at the rear. */
    public void enqueue(Solution value) {
        queue.add(value);
    }

    /** Removes and returns the oldest solution. */
    public Solution dequeue() {
        return queue.remove(0);
    }

    /** Tells whether nothing is waiting. */
    public boolean isEmpty() {
        return queue.isEmpty();
    }
}
