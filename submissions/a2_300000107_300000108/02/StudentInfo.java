public class StudentInfo{

    public static void display(){
        System.out.println("************************************************************\n"
                         + "*                                                          *\n"
                         + "*   Name: Farah Mockup      Number: 300000107              *\n"
                         + "*   Name: Gus Standin       Number: 300000108              *\n"
                         + "*   Section: A              Assignment: 2                  *\n"
                         + "*                                                          *\n"
                         + "************************************************************");
    }//end display
}//end class
