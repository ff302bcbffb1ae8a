import java.util.Arrays;

public class Stack {
    private final int[] values;
    private int size;

    public Stack(int capacity) {
        values = new int[capacity];
    }

    public Stack(Stack other) {
        values = other.values.clone();
        size = other.size;
    }

    public boolean push(int value) {
        if (size == values.length) {
            return false;
        }
        values[size++] = value;
        return true;
    }

    public int pop() {
        return values[--size];
    }

    public int size() {
        return size;
    }

    public boolean equals(Object other) {
        return other instanceof Stack && Arrays.equals(held(), ((Stack) other).held());
    }

    public String toString() {
        return Arrays.toString(held());
    }

    private int[] held() {
        return Arrays.copyOf(values, size);
    }
}
