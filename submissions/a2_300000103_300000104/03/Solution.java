// Chloe Exemple et Denis Fictif
public class Solution
{
	// 1 = case choisie. Un cadre de 0 entoure le jeu pour ne pas avoir a tester les bords.
	private int[][] grille;
	private int largeur, hauteur;
	private int compteur;

	public Solution(int largeur, int hauteur)
	{
		this.largeur = largeur;
		this.hauteur = hauteur;
		this.grille = new int[hauteur + 2][largeur + 2];
		this.compteur = 0;
	}

	public Solution(Solution modele)
	{
		this.largeur = modele.largeur;
		this.hauteur = modele.hauteur;
		this.compteur = modele.compteur;
		this.grille = new int[hauteur + 2][];
		for (int y = 0; y < grille.length; y++)
			this.grille[y] = modele.grille[y].clone();
	}

	private int somme(int y, int x)
	{
		return grille[y][x] + grille[y - 1][x] + grille[y + 1][x] + grille[y][x - 1] + grille[y][x + 1];
	}

	public boolean isReady()
	{
		return compteur >= largeur * hauteur;
	}

	public boolean isSuccessful()
	{
		int allumees = 0;
		for (int y = 1; y <= hauteur; y++)
			for (int x = 1; x <= largeur; x++)
				allumees += somme(y, x) % 2;
		return allumees == largeur * hauteur;
	}

	public void setNext(boolean valeur)
	{
		if (compteur < largeur * hauteur)
		{
			grille[compteur / largeur + 1][compteur % largeur + 1] = valeur ? 1 : 0;
			compteur++;
		}
		else
			System.err.println("Erreur : la grille est pleine !");
	}

	public boolean stillPossible(boolean valeur)
	{
		int y = compteur / largeur + 1;
		int x = compteur % largeur + 1;
		int ajout = valeur ? 1 : 0;
		boolean possible = !isReady();
		// la case du haut ne changera plus
		if (possible && y > 1)
			possible = (somme(y - 1, x) + ajout) % 2 != 0;
		// sur la derniere ligne, celle de gauche non plus
		if (possible && y == hauteur && x > 1)
			possible = (somme(y, x - 1) + ajout) % 2 != 0;
		return possible;
	}

	public boolean finish()
	{
		for (int reste = largeur * hauteur - compteur; reste > 0; reste--)
		{
			if (stillPossible(false))
				setNext(false);
			else if (stillPossible(true))
				setNext(true);
			else
				return false;
		}
		return isSuccessful();
	}

	public String toString()
	{
		String[] lignes = new String[hauteur];
		for (int y = 1; y <= hauteur; y++)
		{
			String[] mots = new String[largeur];
			for (int x = 1; x <= largeur; x++)
				mots[x - 1] = "" + (grille[y][x] == 1);
			lignes[y - 1] = "[" + String.join(", ", mots) + "]";
		}
		return "[" + String.join(",\n ", lignes) + "]";
	}

	public boolean equals(Object objet)
	{
		if (!(objet instanceof Solution))
			return false;
		Solution autre = (Solution) objet;
		boolean pareil = autre.largeur == largeur && autre.hauteur == hauteur;
		for (int y = 1; pareil && y <= hauteur; y++)
			for (int x = 1; pareil && x <= largeur; x++)
				pareil = autre.grille[y][x] == grille[y][x];
		return pareil;
	}
}
