import java.util.ArrayList;

public class ArrayListSolutionQueue implements SolutionQueue{

    private ArrayList<Solution> queue;

    //constructor
    public ArrayListSolutionQueue(){
        this.queue=new ArrayList<Solution>();
    }

    //take from the start of the line
    public Solution dequeue(){
        Solution firstInLine=this.queue.get(0);
        this.queue.remove(0);
        return firstInLine;
    }//end dequeue

    //go to the end of the line
    public void enqueue(Solution newSolution){
        this.queue.add(this.queue.size(),newSolution);
    }//end enqueue

    public boolean isEmpty(){
        if(this.queue.size()>0){
            return false;
        }
        return true;
    }//end isEmpty
}//end class
