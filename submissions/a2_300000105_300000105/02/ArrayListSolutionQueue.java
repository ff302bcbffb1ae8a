import java.util.ArrayList;

public class ArrayListSolutionQueue implements SolutionQueue {
  private ArrayList<Solution> queue;
  private int front; // remove(0) was really slow so i just move this along

  public ArrayListSolutionQueue() { queue = new ArrayList<>(100); front = 0; }

  public boolean isEmpty() { return front == queue.size(); }

  public void enqueue(Solution s) { queue.add(s); }

  public Solution dequeue() {
    Solution s = queue.get(front);
    queue.set(front, null);
    front = front + 1;
    return s;
  }
}
