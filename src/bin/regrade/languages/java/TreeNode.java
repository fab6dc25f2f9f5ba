@@package@@

/** As LeetCode has it in scope. */
public class TreeNode {
    public int val;
    public TreeNode left, right;

    public TreeNode() {}

    public TreeNode(int value) {
        val = value;
    }

    public TreeNode(int value, TreeNode leftChild, TreeNode rightChild) {
        val = value;
        left = leftChild;
        right = rightChild;
    }
}
