/** Says whose work this is. */
public class StudentInfo {
    public static void display() {
        System.out.println("************************************************************");
        System.out.println("* Ada Sample, 300000001                                    *");
        System.out.println("* Ben Example, 300000002                                   *");
        System.out.println("* ITI 1121, section A, assignment 2                        *");
        System.out.println("************************************************************");
    }
}
