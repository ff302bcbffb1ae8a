import java.util.*;

// On entre par la gauche et on sort par la droite
public class ArrayListSolutionQueue implements SolutionQueue
{
	private ArrayList<Solution> queue = new ArrayList<>();

	public boolean isEmpty()
	{
		return queue.size() == 0;
	}

	public Solution dequeue()
	{
		int dernier = queue.size() - 1;
		return queue.remove(dernier);
	}

	public void enqueue(Solution nouvelle)
	{
		queue.add(0, nouvelle);
	}
}
