/** The scores of one player, each from 0 to 100, in the order in which they were made. */
public class ScoreList {

    /** Starts with no scores. */
    public ScoreList() {
    }

    /** Makes a copy that shares nothing with other. */
    public ScoreList(ScoreList other) {
    }

    /** Adds a score at the end. Throws IllegalArgumentException unless it is from 0 to 100. */
    public void add(int score) {
        throw new UnsupportedOperationException("not written yet");
    }

    /** Removes the score at this position, and returns it. Throws IndexOutOfBoundsException if there is none. */
    public int remove(int position) {
        throw new UnsupportedOperationException("not written yet");
    }

    /** How many scores there are. */
    public int size() {
        throw new UnsupportedOperationException("not written yet");
    }

    /** The mean of the scores. Throws NoSuchElementException if there are none. */
    public double average() {
        throw new UnsupportedOperationException("not written yet");
    }

    /** The scores, in a new array that is just long enough. */
    public int[] toArray() {
        throw new UnsupportedOperationException("not written yet");
    }
}
