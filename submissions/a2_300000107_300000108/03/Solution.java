public class Solution{

    //Y is pressed, N is not pressed, ? is not decided yet
    private char[][] gameBoard;
    private int numCols;
    private int numRows;

    public Solution(int theWidth,int theHeight){
        this.numCols=theWidth;
        this.numRows=theHeight;
        this.gameBoard=new char[theHeight][];
        for(int i=0;i<theHeight;i++){
            this.gameBoard[i]="?".repeat(theWidth).toCharArray();
        }
    }

    public Solution(Solution original){
        this.numCols=original.numCols;
        this.numRows=original.numRows;
        this.gameBoard=new char[this.numRows][this.numCols];
        for(int i=0;i<this.numRows;i++){
            System.arraycopy(original.gameBoard[i],0,this.gameBoard[i],0,this.numCols);
        }
    }

    //row and column of the first ?, or null if there is none
    private int[] findBlank(){
        for(int i=0;i<this.numRows;i++){
            for(int j=0;j<this.numCols;j++){
                if(this.gameBoard[i][j]=='?'){
                    return new int[]{i,j};
                }
            }
        }
        return null;
    }//end findBlank

    private boolean lightIsOn(int i,int j){
        String around=""+this.gameBoard[i][j];
        if(i==0){ //top row
            around+=this.gameBoard[i+1][j];
        }
        else if(i==this.numRows-1){ //bottom row
            around+=this.gameBoard[i-1][j];
        }
        else{ //middle
            around+=this.gameBoard[i-1][j];
            around+=this.gameBoard[i+1][j];
        }
        if(j>0){
            around+=this.gameBoard[i][j-1];
        }
        if(j<this.numCols-1){
            around+=this.gameBoard[i][j+1];
        }
        boolean light=false;
        for(char letter:around.toCharArray()){
            if(letter=='Y'){
                light=!light;
            }
        }
        return light;
    }//end lightIsOn

    public void setNext(boolean nextValue){
        int[] spot=this.findBlank();
        if(spot==null){
            System.out.println("ERROR!! No more room on the board");
        }
        else if(nextValue){
            this.gameBoard[spot[0]][spot[1]]='Y';
        }
        else{
            this.gameBoard[spot[0]][spot[1]]='N';
        }
    }//end setNext

    public boolean isReady(){
        return this.gameBoard[this.numRows-1][this.numCols-1]!='?';
    }//end isReady

    public boolean isSuccessful(){
        boolean flag=this.isReady();
        for(int i=0;i<this.numRows;i++){
            for(int j=0;j<this.numCols;j++){
                flag=flag&&this.lightIsOn(i,j);
            }
        }
        return flag;
    }//end isSuccessful

    public boolean stillPossible(boolean nextValue){
        int[] spot=this.findBlank();
        if(spot==null){
            return false;
        }
        else if(spot[0]==0){
            return true;
        }
        else{ //we must press if the light above is off, and must not if it is on
            return nextValue!=this.lightIsOn(spot[0]-1,spot[1]);
        }
    }//end stillPossible

    public boolean finish(){
        Solution attempt=new Solution(this);
        while(attempt.findBlank()!=null){
            if(attempt.stillPossible(true)){
                attempt.setNext(true);
            }
            else{
                attempt.setNext(false);
            }
        }
        return attempt.isSuccessful();
    }//end finish

    public boolean equals(Object something){
        if((something instanceof Solution)==false){
            return false;
        }
        char[][] theirBoard=((Solution)something).gameBoard;
        if(theirBoard.length!=this.numRows){
            return false;
        }
        int matchingRows=0;
        for(int i=0;i<this.numRows;i++){
            if(new String(theirBoard[i]).equals(new String(this.gameBoard[i]))){
                matchingRows++;
            }
        }
        return matchingRows==this.numRows;
    }//end equals

    public String toString(){
        String output="";
        for(char[] oneRow:this.gameBoard){
            String rowText="";
            for(char letter:oneRow){
                rowText=rowText+","+(letter=='Y');
            }
            output=output+",\n["+rowText.substring(1)+"]";
        }
        return "["+output.substring(2)+"]";
    }//end toString
}//end class
