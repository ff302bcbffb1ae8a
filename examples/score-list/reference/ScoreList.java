import java.util.NoSuchElementException;

/** The scores of one player, each from 0 to 100, in the order in which they were made. */
public class ScoreList {
    private int[] scores = new int[4];
    private int count;

    /** Starts with no scores. */
    public ScoreList() {
    }

    /** Makes a copy that shares nothing with other. */
    public ScoreList(ScoreList other) {
        scores = other.scores.clone();
        count = other.count;
    }

    /** Adds a score at the end. Throws IllegalArgumentException unless it is from 0 to 100. */
    public void add(int score) {
        if (score < 0 || score > 100) {
            throw new IllegalArgumentException("not a score: " + score);
        }
        if (count == scores.length) {
            scores = java.util.Arrays.copyOf(scores, 2 * count);
        }
        scores[count] = score;
        count++;
    }

    /** Removes the score at this position, and returns it. Throws IndexOutOfBoundsException if there is none. */
    public int remove(int position) {
        if (position < 0 || position >= count) {
            throw new IndexOutOfBoundsException("no position " + position);
        }
        int removed = scores[position];
        for (int i = position; i < count - 1; i++) {
            scores[i] = scores[i + 1];
        }
        count--;
        return removed;
    }

    /** How many scores there are. */
    public int size() {
        return count;
    }

    /** The mean of the scores. Throws NoSuchElementException if there are none. */
    public double average() {
        if (count == 0) {
            throw new NoSuchElementException("no scores");
        }
        double total = 0;
        for (int i = 0; i < count; i++) {
            total += scores[i];
        }
        return total / count;
    }

    /** The scores, in a new array that is just long enough. */
    public int[] toArray() {
        return java.util.Arrays.copyOf(scores, count);
    }
}
