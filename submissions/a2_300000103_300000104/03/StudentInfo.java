public class StudentInfo
{
	public static void display()
	{
		String bord = "*".repeat(60);
		String[] lignes = { "Chloe Exemple, 300000103", "Denis Fictif, 300000104", "ITI1521 section B, devoir 2" };
		System.out.println(bord);
		for (String ligne : lignes)
			System.out.println(String.format("* %-56s *", ligne));
		System.out.println(bord);
	}
}
