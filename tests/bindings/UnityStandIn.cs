// As little of UnityEngine as the example component needs. It is no test of Unity itself.
using System.Collections;
using System.Collections.Generic;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator *(Vector3 a, float b) => new Vector3(a.x * b, a.y * b, a.z * b);
        public static Vector3 Cross(Vector3 a, Vector3 b) =>
            new Vector3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
    }

    public struct Quaternion
    {
        public float x, y, z, w;

        public Quaternion(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }

        public static Vector3 operator *(Quaternion q, Vector3 v)
        {
            var axis = new Vector3(q.x, q.y, q.z);
            return v + Vector3.Cross(axis, Vector3.Cross(axis, v) + v * q.w) * 2;
        }
    }

    public class GameObject { public bool activeInHierarchy = true; }
    public class MonoBehaviour { public Transform transform = new Transform(); }
    public static class Time { public static float deltaTime = 0.01f; }

    public class Transform : IEnumerable
    {
        public string name;
        public GameObject gameObject = new GameObject();
        public Vector3 localPosition, localScale = new Vector3(1, 1, 1);
        public Quaternion localRotation = new Quaternion(0, 0, 0, 1);
        readonly List<Transform> children = new List<Transform>();
        Transform parent;

        public Vector3 position => TransformPoint(new Vector3());
        public Quaternion rotation => localRotation; // Only asked of those with no parent.
        public IEnumerator GetEnumerator() => children.GetEnumerator();

        public Vector3 TransformPoint(Vector3 point)
        {
            Vector3 above = localPosition + localRotation * (point * localScale.x);
            return parent?.TransformPoint(above) ?? above;
        }

        public Transform Add(string childName, float x, float y, float z)
        {
            children.Add(new Transform { name = childName, localPosition = new Vector3(x, y, z), parent = this });
            return children[children.Count - 1];
        }
    }
}
