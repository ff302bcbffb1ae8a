public class StudentInfo {
    public static void display() {
        System.out.printf("%1$s%n* %2$-56s *%n%1$s%n", "*".repeat(60), "Mia Specimen, 300000201, section A");
    }
}
