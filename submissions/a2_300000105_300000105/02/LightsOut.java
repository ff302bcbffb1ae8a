import java.util.ArrayList;

public class LightsOut {
  public static ArrayList<Solution> solve(int w, int h) {
    SolutionQueue q = new ArrayListSolutionQueue();
    q.enqueue(new Solution(w, h));
    ArrayList<Solution> good = new ArrayList<>();
    long t0 = System.currentTimeMillis();
    while (q.isEmpty() == false) {
      Solution a = q.dequeue();
      if (a.isSuccessful()) {
        long t1 = System.currentTimeMillis();
        System.out.println("found one! time:" + (t1 - t0) + "ms");
        good.add(a);
      }
      if (a.isReady()) continue;
      Solution b = new Solution(a);
      if (a.stillPossible(true)) { a.setNext(true); q.enqueue(a); }
      if (b.stillPossible(false)) { b.setNext(false); q.enqueue(b); }
    }
    return good;
  }

  public static void main(String[] args) {
    StudentInfo.display();
    int w, h;
    try {
      w = Integer.valueOf(args[0]);
      h = Integer.valueOf(args[1]);
      if (w < 1 || h < 1) throw new Exception();
    } catch (Exception ex) {
      w = 3;
      h = 3;
    }
    ArrayList<Solution> good = solve(w, h);
    for (Solution s : good) { System.out.println("****"); System.out.println(s.toString()); }
    System.out.println("Board " + w + "x" + h + " has " + good.size() + " solution(s)");
  }
}
