// Wrong: it takes a node with no left child for a leaf.
var leafSum = function (root) {
    if (!root) return 0;
    return root.left ? leafSum(root.left) + leafSum(root.right) : root.val;
};
