public class StudentInfo {
  public static void display() {
    String stars = "";
    while (stars.length() < 60) stars += "*";
    System.out.print(stars + "\n");
    System.out.print("*            Eli Placeholder - 300000105 - sec C           *\n");
    System.out.print(stars + "\n\n");
  }
}
