public class StudentInfo {
    public static void display() {
        System.out.println("*".repeat(60));
        System.out.println("*           Omar Fictional, 300000203, section C           *");
        System.out.println("*".repeat(60));
    }
}
