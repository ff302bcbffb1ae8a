import java.util.Arrays;

public class Solution {
  private int w;
  private int h;
  private boolean[] moves; // only the moves made so far, it grows by one each time

  public Solution(int width, int height) {
    w = width;
    h = height;
    moves = new boolean[0];
  }

  public Solution(Solution other) {
    w = other.w;
    h = other.h;
    moves = Arrays.copyOf(other.moves, other.moves.length);
  }

  public void setNext(boolean b) {
    if (isReady() == false) {
      moves = Arrays.copyOf(moves, moves.length + 1);
      moves[moves.length - 1] = b;
    }
  }

  public boolean isReady() { return moves.length == w * h; }

  // plays the game for real and looks at the first n lights
  private boolean firstLightsOn(int n) {
    boolean[] on = new boolean[w * h];
    for (int k = 0; k < moves.length; k++) {
      if (moves[k] == true) {
        on[k] = !on[k];
        if (k >= w) on[k - w] = !on[k - w];
        if (k + w < w * h) on[k + w] = !on[k + w];
        if (k % w != 0) on[k - 1] = !on[k - 1];
        if (k % w != w - 1) on[k + 1] = !on[k + 1];
      }
    }
    int k = 0;
    while (k < n && on[k]) k++;
    return k == n;
  }

  public boolean isSuccessful() { return isReady() && firstLightsOn(w * h); }

  // when a row gets completed, all the rows over it have to be on
  public boolean stillPossible(boolean b) {
    if ((moves.length + 1) % w != 0) return true;
    Solution test = new Solution(this);
    test.setNext(b);
    return test.firstLightsOn(test.moves.length - w);
  }

  public boolean equals(Object o) {
    if (o instanceof Solution) {
      Solution s = (Solution) o;
      return w == s.w && h == s.h && Arrays.equals(moves, s.moves);
    }
    return false;
  }

  public String toString() {
    boolean[] all = Arrays.copyOf(moves, w * h);
    String str = "";
    for (int k = 0; k < all.length; k++) {
      if (k % w == 0) str += "{ ";
      str += all[k] + " ";
      if (k % w == w - 1) str += "}";
      if (k % w == w - 1 && k != all.length - 1) str += "\n";
    }
    return str;
  }
}
