/** A first-in, first-out queue of partial solutions. */
public interface SolutionQueue {
    boolean isEmpty();

    void enqueue(Solution value);

    Solution dequeue();
}
