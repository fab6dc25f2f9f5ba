var leafSum = function (root) {
    if (!root) return 0;
    return root.left || root.right ? leafSum(root.left) + leafSum(root.right) : root.val;
};
