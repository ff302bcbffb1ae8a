public class StudentInfo {
    public static void display() {
        String edge = "*".repeat(60);
        System.out.println(edge + "\n* Noor Template, 300000202, section B" + " ".repeat(22) + "*\n" + edge);
    }
}
