import java.util.*;

/**
 * Takes the place of ArrayList inside a team's queue during a large search, since remove(0) would take most of the time.
 * Its name is as long as "java/util/ArrayList", so that the probe can swap the two in a class file.
 * A call that it lacks fails the search, and a search that goes wrong within its limits
 * is run again on the real ArrayList.
 */
public final class GraderQuickListImpl<E> extends AbstractList<E> implements RandomAccess {
    private final ArrayList<E> items;
    /** How many at the front of items have been removed. */
    private int gone;

    public GraderQuickListImpl() {
        items = new ArrayList<>();
    }

    public GraderQuickListImpl(int capacity) {
        items = new ArrayList<>(capacity);
    }

    @Override
    public int size() {
        return items.size() - gone;
    }

    @Override
    public E get(int index) {
        return items.get(gone + Objects.checkIndex(index, size()));
    }

    @Override
    public E set(int index, E item) {
        return items.set(gone + Objects.checkIndex(index, size()), item);
    }

    @Override
    public void add(int index, E item) {
        items.add(gone + Objects.checkIndex(index, size() + 1), item);
        modCount++;
    }

    @Override
    public E remove(int index) {
        E item = set(index, null);
        modCount++;
        if (index > 0) {
            items.remove(gone + index);
        } else if (++gone > size() + 1000) {
            items.subList(0, gone).clear();
            gone = 0;
        }
        return item;
    }
}
