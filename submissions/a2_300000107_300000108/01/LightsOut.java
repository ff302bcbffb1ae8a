import java.util.ArrayList;

public class LightsOut{

    public static ArrayList<Solution> solve(int theWidth,int theHeight){
        ArrayListSolutionQueue waitingLine=new ArrayListSolutionQueue();
        ArrayList<Solution> answerList=new ArrayList<Solution>();
        Solution blankBoard=new Solution(theWidth,theHeight);
        waitingLine.enqueue(blankBoard);
        long timerStart=System.currentTimeMillis();
        while(true){
            if(waitingLine.isEmpty()){
                return answerList;
            }
            Solution nextUp=waitingLine.dequeue();
            if(nextUp.isReady()&&nextUp.isSuccessful()){
                answerList.add(nextUp);
                long timeTaken=System.currentTimeMillis()-timerStart;
                System.out.println("Solution found in: "+timeTaken+" ms.");
            }
            else if(!nextUp.isReady()){
                Solution yesBoard=new Solution(nextUp);
                Solution noBoard=new Solution(nextUp);
                yesBoard.setNext(true);
                noBoard.setNext(false);
                waitingLine.enqueue(yesBoard);
                waitingLine.enqueue(noBoard);
            }
        }//end while
    }//end solve

    public static void main(String[] args){
        StudentInfo.display();
        int[] boardSize={3,3};
        for(int i=0;i<args.length&&i<2;i++){
            if(args[i].matches("[1-9][0-9]{0,3}")){
                boardSize[i]=Integer.parseInt(args[i]);
            }
            else{
                System.out.println("Bad input, the default will be used");
            }
        }
        ArrayList<Solution> answerList=solve(boardSize[0],boardSize[1]);
        int howMany=0;
        while(howMany<answerList.size()){
            System.out.print("****\n"+answerList.get(howMany)+"\n");
            howMany++;
        }
        System.out.println("In a board of "+boardSize[0]+" x "+boardSize[1]+": "+howMany+" solutions.");
    }//end main
}//end class
