/** Shows who wrote the assignment. */
public class StudentInfo {

    public static void display() {
        System.out.println("************************************************************");
        System.out.println("*  Ada Sample (300000101), section A                       *");
        System.out.println("*  Ben Example (300000102), section A                      *");
        System.out.println("*  ITI1121, Assignment 2                                   *");
        System.out.println("************************************************************");
        System.out.println();
    }
}
