import java.util.*;

public class LightsOut
{
	public static void main(String[] args)
	{
		StudentInfo.display();
		int largeur = 3, hauteur = 3;
		if (args.length >= 2)
		{
			largeur = Integer.parseInt(args[0]);
			hauteur = Integer.parseInt(args[1]);
		}
		if (largeur <= 0 || hauteur <= 0)
		{
			System.out.println("Dimensions invalides, on prend la taille par defaut");
			largeur = hauteur = 3;
		}
		ArrayList<Solution> trouvees = solve(largeur, hauteur);
		for (int n = 0; n < trouvees.size(); n++)
			System.out.println("****\n" + trouvees.get(n));
		System.out.println("Le nombre de solutions dans un tableau de " + largeur + "x" + hauteur + " : " + trouvees.size());
	}

	public static ArrayList<Solution> solve(int largeur, int hauteur)
	{
		ArrayList<Solution> trouvees = new ArrayList<>();
		ArrayListSolutionQueue file = new ArrayListSolutionQueue();
		long debut = System.nanoTime();
		file.enqueue(new Solution(largeur, hauteur));
		do
		{
			Solution tete = file.dequeue();
			if (!tete.isReady())
			{
				for (boolean choix : new boolean[] { false, true })
				{
					if (!tete.stillPossible(choix))
						continue;
					Solution copie = new Solution(tete);
					copie.setNext(choix);
					file.enqueue(copie);
				}
			}
			else if (tete.isSuccessful())
			{
				System.out.println("Une solution de plus, obtenue en " + (System.nanoTime() - debut) / 1000000 + " millisecondes");
				trouvees.add(tete);
			}
		}
		while (!file.isEmpty());
		return trouvees;
	}
}
